"""An invented article, and the ways in which print and OCR spoil one."""

import random
import textwrap
from itertools import zip_longest

ARTICLE = (
    "İlçede yıllardır kapalı duran eski tren istasyonu, gönüllülerin çabasıyla kütüphaneye "
    "dönüştürüldü. Binanın onarımı yaklaşık sekiz ay sürdü ve masrafların büyük bölümü esnafın "
    "topladığı bağışlarla karşılandı. Açılış töreninde konuşan kaymakam, çalışmaya emeği geçen "
    "herkese teşekkür etti. Raflarda şimdilik on iki bin kitap bulunuyor, ancak bu sayının yıl "
    "sonuna kadar iki katına çıkması bekleniyor. Öğrenciler özellikle sınav dönemlerinde ders "
    "çalışacak sessiz bir yer bulmakta güçlük çektiklerini dile getirdi. Eski bekleme salonu bu "
    "nedenle gece yarısına kadar açık tutulacak. Köylerden gelen çocuklar için hafta sonları "
    "ücretsiz servis konulması da gündemde yer alıyor. Projeyi yürüten derneğin başkanı, "
    "benzer yapıların başka ilçelerde de aynı şekilde değerlendirilebileceğini ifade etti. "
    "Belediye ise bahçedeki ambarın küçük bir tiyatro salonu haline getirilmesi için hazırlık "
    "yapıyor. Mahalle sakinleri, istasyonun yeniden hayat bulmasından son derece memnun "
    "olduklarını ve sokağın artık akşamları daha güvenli hale geldiğini söyledi."
)

ENGLISH = (
    "The old railway station has been turned into a library by local volunteers. The work took "
    "about eight months, and most of the money came from shopkeepers in the town. Students said "
    "that they had long needed a quiet place where they could study in the evening."
)

NOISE = "ie aai mnl ek vrz ıyk lı öe srtm aa kğe rn iz bşk yee nm tlr eoa zk mr ğla ae"


def printed(text, width=42):
    return textwrap.fill(text, width)


def read_across(text, left=42, right=42):
    """Set a text in two columns of equal height, and read each line over the gutter."""
    lines = textwrap.wrap(text, left)
    height = -(-len(lines) * left // (left + right))
    rows = zip_longest(lines[:height], textwrap.wrap(" ".join(lines[height:]), right), fillvalue="")
    return "\n".join(f"{one} {other}".strip() for one, other in rows)


def worn(text, rate):
    """Misread this share of the letters."""
    draw = random.Random(0)
    return "".join(
        draw.choice("aeilmnrtıyk") if letter.isalpha() and draw.random() < rate else letter
        for letter in text
    )
