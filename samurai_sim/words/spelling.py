"""Words as people type them: in any case, with or without accents, in English or in the rulebook's French."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from samurai_sim.words.reasons import Reason, language

_LATIN_ACCENTS = re.compile("[\u0300-\u036f]")
_SEPARATORS = re.compile(r"[\s_\-\u2010-\u2015]+")
_MOST_LISTED = 24

# For each kind of word: our spelling, then the others that mean the same.
_SYNONYMS = {
    "kind": {
        "field": "champ champs",
        "river": "riviere",
        "forest": "foret",
        "hamlet": "hameau hammeau petit_hameau petit_hammeau",
        "fort": "fortin petit_fortin",
        "escarpment": "escarpement escarpement_rocheux",
    },
    "cover": {"none": "nul aucun couvert_nul", "light": "leger couvert_leger", "heavy": "lourd couvert_lourd"},
    "order": {"standard": "", "shoot": "tir", "run": "courir"},
    "weapon": {"teppo": "", "yumi": "", "none": "aucune"},
    "choice": {"centre": "center", "base": "socle", "corridor": "couloir axe axe_de_tir", "target": "cible"},
    "symbol": {
        "cavalry": "cavalier cavalerie horse cheval",
        "banner": "banniere etendard drapeau standard flag",
        "cannon": "canon",
        "foot": "fantassin",
    },
    "status": {
        "outside_corridor": "hors_de_l'axe_de_tir hors_de_l’axe_de_tir hors_axe",
        "hidden": "hors_de_vue",
        "out_of_range": "hors_de_portee",
        "forbidden": "interdit tir_interdit",
        "priority": "cible_prioritaire prioritaire",
        "larger": "cible_plus_grosse larger_target",
        "free_choice": "cible_au_choix",
        "screened": "non_prioritaire",
    },
    "gait": {"foot": "pied a_pied", "mounted": "monte a_cheval"},
    "place": {"open": "decouvert a_decouvert"},
    "arc": {"front": "face", "flank": "flanc", "rear": "dos arriere"},
    "phase": {"shooting": "tir", "melee": "corps_a_corps"},
    "map": {"reach": "mouvement", "dead_ground": "angles_morts", "threat": "menace", "firing": "tir"},
    "flag": {"true": "yes vrai oui", "false": "no faux non"},
    "bearing": {
        "north": "n nord",
        "north_east": "ne nord_est",
        "east": "e est",
        "south_east": "se sud_est",
        "south": "s sud",
        "south_west": "sw so sud_ouest",
        "west": "w o ouest",
        "north_west": "nw no nord_ouest",
    },
    "troop": {
        f"{rank}_{arm}": " ".join(f"{r}_{a} {a}_{r}" for r in ranks.split() for a in arms.split())
        for rank, ranks, armoury in (
            ("ashigaru", "ashigaru ashigarus", ("teppo", "yumi", "yari")),
            ("samurai", "samurai samourai samourais", ("teppo", "yumi", "yari", "katana", "cavalry")),
        )
        for arm in armoury
        for arms in ["cavalry cavalier cavaliers cavalerie" if arm == "cavalry" else arm]
    },
}


# Keys are English in every language. These French ones are not accepted, but get the right one as their suggestion.
_FRENCH_KEYS = {
    "name": "nom",
    "title": "titre",
    "caption": "legende",
    "notes": "remarques",
    "table": "plateau",
    "rules": "regles",
    "rules_file": "fichier_regles fichier_de_regles",
    "style_file": "fichier_style fichier_de_style",
    "formation": "unite unites",
    "terrain": "decor decors",
    "expect": "attendu attendus",
    "step": "etape etapes",
    "hits": "touches",
    "hits_per_base": "touches_par_socle",
    "cost": "cout points",
    "side": "camp",
    "sides": "camps",
    "at": "position place centre en a",
    "facing": "cap orientation direction",
    "ranks": "rang rangs",
    "kind": "type genre sorte",
    "cover": "couvert protection",
    "blocks_sight": "bloque_vue bloque_la_vue",
    "circle": "cercle",
    "diameter": "diametre",
    "size": "taille dimensions",
    "holes": "trous",
    "strip": "bande",
    "through": "par points",
    "width": "largeur",
    "turn": "rotation angle",
    "sight": "vue ligne_de_vue",
    "corridor": "axe axe_de_tir couloir",
    "corridor_margin": "marge",
    "max_bases": "socles_max max_socles",
    "min_terrain_diameter": "diametre_min diametre_minimum",
    "hit_on": "touche touche_sur",
    "fumble_on": "maladresse maladresse_sur",
    "weapons": "armes",
    "weapon": "arme",
    "troops": "troupes",
    "orders": "ordres",
    "order": "ordre",
    "range": "portee",
    "support": "soutien",
    "dice": "de des",
    "base": "socle",
    "bases": "socles",
    "foot": "pied a_pied infanterie",
    "mounted": "monte a_cheval cavalerie",
    "move": "mouvement deplacement",
    "moves": "mouvements",
    "shoot": "tir",
    "shoots": "tire",
    "shooter": "tireur",
    "target": "cible",
    "free_target": "cible_libre cible_au_choix",
    "avoids_terrain": "evite_decors contourne_decors",
    "priority": "prioritaire",
    "allowed": "permis autorise autorisees",
    "status": "statut",
    "mean_hits": "touches_moyennes moyenne",
    "note": "remarque",
    "melee": "corps_a_corps",
    "problems": "problemes",
    "label": "libelle etiquette nom",
    "font": "police",
    "units": "unites",
    "scale": "echelle",
    "hide": "cacher masquer",
    "frame": "cadre",
    "measure": "mesure mesures cotes",
    "map": "carte cartes",
    "callouts": "annotations bulles",
    "text": "texte",
    "when": "quand si",
    "unless": "sauf sauf_si",
    "then": "alors",
    "only": "seulement",
    "during": "pendant",
    "forbid": "interdit interdire",
    "compulsory": "obligatoire",
    "at_least": "au_moins",
    "at_most": "au_plus",
    "more_than": "plus_de",
    "less_than": "moins_de",
}


@lru_cache(maxsize=4096)
def fold(word: str) -> str:
    """`Samouraï-Yumi` as `samourai_yumi`."""
    bare = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", word).casefold()))
    return unicodedata.normalize("NFC", _SEPARATORS.sub("_", bare).strip("_"))


def dotted(key: str) -> list[str]:
    """The parts of `special."No. 1".on`. A dot in quotes is part of a name."""
    parts = re.findall(r"""(?:^|\.)\s*(?:"([^"]*)"\s*(?=\.|$)|'([^']*)'\s*(?=\.|$)|([^.]*))""", key)
    return ["".join(part).strip() for part in parts]


def squash(word: str) -> str:
    """What is left to compare once case, accents, spaces and hyphens are set aside."""
    return fold(word).replace("_", "")


_OUR_SPELLING = {
    (kind, squash(other)): ours
    for kind, words in _SYNONYMS.items()
    for ours, others in words.items()
    for other in (ours, *others.split())
}


def canonical(kind: str, word: str) -> str:
    """Our spelling of a word of this kind. A designer's own word is only folded."""
    return _OUR_SPELLING.get((kind, squash(word)), fold(word))


def match(word: str, options: Iterable[str], kind: str = "") -> str | None:
    """The option that a word stands for, if any."""
    wanted = squash(canonical(kind, word))
    return next((option for option in options if squash(option) == wanted), None)


def closest(word: str, options: Iterable[str], kind: str = "", cutoff: float = 0.6) -> str | None:
    """The option that a mistyped word most likely meant."""
    spellings = {squash(option): option for option in options}
    known = set(spellings.values())
    spellings |= {other: ours for (of, other), ours in _OUR_SPELLING.items() if of == kind and ours in known}
    if kind == "key":
        french = {squash(other): key for key in sorted(known) for other in _FRENCH_KEYS.get(key, "").split()}
        if meant := get_close_matches(squash(word[:100]), french.keys() - spellings.keys(), n=1, cutoff=0.9):
            return french[meant[0]]
    found = get_close_matches(squash(word[:100]), spellings, n=1, cutoff=cutoff)
    return spellings[found[0]] if found else None


def spoken(kind: str, word: str) -> Reason | str:
    """A kind, cover, order or status in the language of the message, as files take either."""
    worded = kind in ("kind", "cover", "order") or (kind == "status" and language() != "en")
    return Reason(f"{kind}.{word}") if worded and word in _SYNONYMS[kind] else word


def unknown(kind: str, word: object, options: Iterable[str]) -> Reason:
    """Say that a word is unknown, with the closest match or else the choices."""
    given, choices = str(word)[:100], tuple(options)
    if guess := closest(given, choices, kind):
        return Reason("error.unknown_close", what=kind, given=given, guess=spoken(kind, guess))
    if not choices:
        return Reason("error.unknown_alone", what=kind, given=given)
    shown = (*(spoken(kind, choice) for choice in choices[:_MOST_LISTED]), *"…" * (len(choices) > _MOST_LISTED))
    return Reason("error.unknown", what=kind, given=given, options=shown)
