"""What a cell of a class list is: a heading, a title or a name."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

from rollwrite.log.lines import plain

Heading = Literal["full", "first", "last", "other"]


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_PEOPLE = _set(
    "student students pupil pupils child children kid kids learner learners player players "
    "participant participants member members person people who uczen uczniowie ucznia uczniow "
    "uczennica uczennicy dziecko dziecka dzieci gracz gracze gracza uczestnik uczestnicy "
    "uczestnika osoba kto zawodnik zawodnika"
)
_FILLERS = _set("s of the and i oraz legal preferred chosen full display pelne dane y und et")
_FIRST = _set(
    "first firstname firstnames forename forenames given givenname christian fname imie imiona "
    "pierwsze vorname vornamen prenom voornaam jmeno"
)
_LAST = _set(
    "last lastname surname surnames family familyname lname nazwisko nazwiska "
    "nachname familienname apellido apellidos cognome achternaam prijmeni"
)
_NAME = _set("name names fullname studentname nazwa nom nombre nome naam")
_NUMBER = _set("lp l p nr no num numer number id")
_OTHER = _NUMBER | _set(
    "class form year grade group age gender sex email mail phone address town city birth dob date "
    "notes note comment comments parent guardian mother father teacher tutor school house team "
    "middle second username login score mark marks status role room contact attendance klasa "
    "oddzial grupa wiek plec telefon adres miasto miejscowosc urodzenia data uwagi rodzic rodzica "
    "opiekun opiekuna matki ojca wychowawca nauczyciel szkola drugie pesel ocena oceny wynik "
    "druzyna obecnosc podpis rodowe rola due"
)
# Each is also a surname, so alone it makes no row a header.
_ALSO_NAMES = _set("child player last first christian given person kid gracz mark house")
_TITLE = _set(
    "class classes list register roster roll year grade form room group school primary academy "
    "club term teacher tutor total count printed exported generated page sheet attendance boys "
    "girls maths math homeroom period klasa klasy kl lista listy wykaz spis dziennik rok szkolny "
    "grupa grupy szkola szkoly podstawowa sp kolo kolko klub semestr wychowawca wychowawczyni "
    "nauczyciel nauczycielka razem suma liczba ogolem lacznie wydruk wydrukowano wygenerowano "
    "strona chlopcy dziewczynki dziewczeta oddzial obecnosci swietlica average srednia points"
) | (_PEOPLE - _ALSO_NAMES)
_ALSO_SURNAMES = _set("page list roll room form grade boys count suma kolo rok lista math")
_SMALL_WORDS = _set("of the and for my our s i w z na a b c d e ii iii iv v vi vii viii name names")
_PUPIL_ROLES = _set("student pupil learner member uczen uczennica")
_STAFF_ROLES = _set("teacher ta assistant tutor staff owner nauczyciel nauczycielka wychowawca")


def _words(text: str) -> list[str]:
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", plain(text)))
    return re.findall(r"[^\W\d_]+", unaccented)


@lru_cache(maxsize=4096)
def heading(cell: str) -> Heading | None:
    """Return what a column with this heading holds, or None if this is no heading that we know."""
    if len(cell) > 60:
        return None
    words = set(_words(cell))
    if cell in ("#", "№"):
        return "other"
    if re.search(r"[0-9@]|:\s*\S", cell) or not words:
        return None
    own = words - _PEOPLE - _FILLERS
    if words & (_FIRST | _LAST | _NAME) and own <= _FIRST | _LAST | _NAME | _NUMBER:
        first, last = bool(own & _FIRST), bool(own & _LAST)
        if last and (first or ("name" in own and words & {"and", "i"})):
            return "full"
        return "first" if first else "last" if last else "full"
    if words & _PEOPLE and not own:
        return "full"
    known = _OTHER | _FIRST | _LAST | _NAME | {"e", "w", "dzienniku", "miejsce", "user"}
    return "other" if (own & _OTHER - {"l", "p"} and own <= known) or own == {"l", "p"} else None


def may_be_a_name(cell: str) -> bool:
    """Say whether a cell that reads as a heading could also be a name, as `Mark` could."""
    return set(_words(cell)) <= _ALSO_NAMES


def is_preferred(heading: str) -> bool:
    return not {"preferred", "chosen"}.isdisjoint(_words(heading))


def other_roles(heading: str, values: list[str]) -> set[str]:
    """Return the values that mark a row as no pupil's, if this is a column of roles."""
    pupils = {value for value in set(values) if _PUPIL_ROLES.intersection(_words(value))}
    if {"role", "roles", "rola"}.isdisjoint(_words(heading)):
        is_mostly_pupils = sum(plain(value) in _PUPIL_ROLES for value in values) * 2 > len(values)
        if not is_mostly_pupils:
            return set()
    staff = {value for value in set(values) if _STAFF_ROLES.intersection(_words(value))}
    return staff | ({*values} - pupils - {""} if pupils else set())


def is_name(cell: str) -> bool:
    """Say whether a cell has letters, and is no date, address or code."""
    cell = re.sub(r" \(?[0-9]{1,2}\)?$", "", cell)
    return bool(
        re.search(r"[^\W\d_]{2}|[^\0-\u2fff]", cell) and not re.search("[0-9@:/=]", cell)
    ) and plain(cell) not in ("yes", "no", "tak", "nie", "true", "false", "male", "female")


def is_title(text: str) -> bool:
    """Say whether a text is about the class, as `Klasa 4B` and `Teacher: Mrs Hill` are."""
    words = _words(text)
    if not words or re.search(r":|^#|^//|[0-9]{4}|[0-9][./][0-9]", text):
        return True
    telling = [word for word in words if word in _TITLE]
    if not telling:
        return bool(re.fullmatch(r"[0-9]{1,2} ?\w{1,2}|[IVX]{1,4} ?[A-Ha-h]", text))
    return bool(
        re.search(r"[0-9]|['’]s\b", text)
        or set(telling) - _ALSO_SURNAMES
        or set(words) <= _TITLE | _SMALL_WORDS
    )


def is_sentence(text: str) -> bool:
    """Say whether a text is unlike a name in form, as `Mrs Hill's owls` is."""
    small = [word for word in text.split() if len(word) > 3 and word.islower()]
    return bool(small or re.search(r"['’]s\b|[0-9]{2}|[0-9]\w|!| [-–—] ", text))
