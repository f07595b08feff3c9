"""The printed pages of Raging Bulls: the sheet, the lesson and the answer key."""
