"""A sheet's rules and layout as they are stored: in a spec, a code or a QR code."""
