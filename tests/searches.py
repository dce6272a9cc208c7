"""Invented articles, and what queries must find among them on any database."""

from crawler.models import Article
from crawler.search import index

_COUNTED = " ".join(f"s{number}" for number in range(600))
TEXTS = {
    "workers": ("Fabrikada grev", "Suriyeli işçilerin ücreti ödenmedi. Göçmenler şikâyetçi."),
    "apart": ("İşçi bulunamıyor", "Suriyeli bir usta, işçi aradığını söyledi."),
    "kurd": ("IRKÇI SÖZLER", "Bir Kürdün dükkânı taşlandı. Kürt-Türk dostluğu anıldı."),
    "wolf": ("Köye kurt indi", "Kurtlar sürüye saldırdı. Kürtaj tartışması sürüyor."),
    "book": ("Ermeniler'in mirası", "Kitaplarımızdan biri 1915'te basıldı. Mülteci kitabı çıktı."),
    "odd": ("", f"O'Brien 3.5e10 a_b x@y.org <b>Ünlü</b> \\ привет {'u' * 3000} ΟΔΟΣ 😀"),
    "blank": ("", ""),
    # Past the 255 places that a tsvector keeps of a word, and past its last position.
    "long": ("", f"{'dere tepe ' * 9000} dere yatağı taştı"),
    "counted": ("", _COUNTED),
}
ANSWERS = {
    "ırkçı": "kurd",
    "ermeni": "book",
    "kitap": "book",
    "Kürt": "kurd",
    "kurt": "wolf",
    "grev": "workers",
    "1915": "book",
    "suriyeli işçi": "workers apart",
    "suriyeli AND işçi": "workers apart",
    '"suriyeli işçi"': "workers",
    "“Suriyeli işçi”": "workers",
    '"suriyeli işçi': "workers",
    "'suriyeli işçi'": "workers",
    "suriyeli -‘suriyeli işçi’": "apart",
    "'Ermeniler'in mirası' 1915'te": "book",
    "1915'te Ermeniler'in": "book",
    '"işçi suriyeli"': "",
    '"grev suriyeli"': "",
    '"suriyeli zorbing"': "",
    "kürt-türk": "kurd",
    "türk-kürt": "",
    "göçmen OR mülteci": "workers book",
    "göçmen VEYA mülteci": "workers book",
    "göçmen veya mülteci": "workers book",
    "göçmen|mülteci": "workers book",
    "göçmen or mülteci": "workers book",
    "kitap göçmen OR mülteci": "book",
    "(kitap mülteci) OR kurt": "wolf book",
    "suriyeli -göçmen": "apart",
    "suriyeli NOT göçmen": "apart",
    "suriyeli - göçmen": "workers",
    'suriyeli -"suriyeli işçi"': "apart",
    "suriyeli -(grev OR usta)": "",
    "-suriyeli -dere -s1": "kurd wolf book odd blank",
    "grev OR -suriyeli": "workers kurd wolf book odd blank long counted",
    "=işçi": "apart",
    "=İŞÇİLERİN": "workers",
    '="suriyeli işçi"': "",
    '"suriyeli =işçilerin"': "workers",
    "kürt*": "kurd wolf",
    "kürta*, sürü": "wolf",
    '"mülte* kitap"': "book",
    "k*": "",
    "o'brien": "odd",
    "5e10": "odd",
    "x@y.org": "odd",
    "ПРИВЕТ": "odd",
    "ünlü": "odd",
    "u" * 300: "odd",
    '"dere yatağı taştı"': "long",
    '"tepe dere yatak"': "long",
    '"tepe yatak"': "",
    **{f'"{" ".join(_COUNTED.split()[at : at + 16])}"': "counted" for at in range(222, 258)},
    f'"{" ".join(_COUNTED.split()[200:290])}"': "counted",
    f'"{" ".join(_COUNTED.split()[200:290])} s1"': "",
    "": "",
    '"" * - () OR': "",
    "OR grev OR": "workers",
    "(" * 400 + "grev": "workers",
    "grev )" + "-" * 2000: "workers",
}


def load(texts):
    """Stores and indexes the titles and texts, past the rest of intake. Gives the names by id."""
    articles = Article.objects.bulk_create(
        Article(title=title, text=text, fingerprint=name) for name, (title, text) in texts.items()
    )
    index.add({article.id: index.entry(article.title, article.text) for article in articles})
    return {article.id: article.fingerprint for article in articles}
