"""The page's words, which are the catalogues' tables `web-*`."""

from rollwrite.language import ENGLISH, Language, built_in
from rollwrite.language.catalogue import table_names


class PageLanguage(Language):
    """A language whose table `browser` rewords the messages that name a flag or a command."""

    def __call__(self, key: str, /, **values: object) -> str:
        reworded = key.replace(".", "__")
        if reworded in self.table("browser"):
            key = f"browser.{reworded}"
        return super().__call__(key, **values)


def page_words(code: str) -> dict[str, str]:
    """Collect the tables `web-*` as `table.key`, without `web-`. Missing texts are in English."""
    return {
        f"{table.removeprefix('web-')}.{key}": text
        for language in (ENGLISH, built_in(code))
        for table in table_names()
        if table.startswith("web-")
        for key, text in language.table(table).items()
    }
