"""What a column's name suggests, in many languages. It is evidence beside what the column holds."""

import re
from functools import cache, lru_cache
from typing import NamedTuple
from unicodedata import normalize

from dictemb.dictionaries.languages import language_named, short_code
from dictemb.dictionaries.tabular.cells import word_set

# Words of a name. A star stands for any ending, and `_` for a space. Of two words, the earlier role wins,
# so that `Word type` is no headword and `Definition source` no definition.
_WORDS = {
    "notes": "note notes nota notas notiz* notat* notlar comment* coment* komment* koment* remark* remarque* "
    "anmerkung* bemerkung* opmerking* observac* observaz* uwagi poznamk* megjegyz* huomaut* catatan "
    "ghi_chu примеч* приміт* коммент* комент* σημειωσ* ملاحظ* הערות 备注 備考 備註 メモ 비고 메모 หมายเหตุ "
    "author* autor* auteur* penulis автор* 作者 작성자 email mail correo phone telefon* informan* speaker* "
    "narasumber penutur hablante* locuteur* sprecher* contributor* editor* review* by user* "
    "first_name last_name firstname lastname surname",
    "private": "privato prive prywatn* soukrom* gizli rieng_tu приватн* скрыт* 私密 保密 비공개",
    "publish": "pubblica* publiceren publik* yayinla* публик* опублик* 发布 發佈 공개",
    # These say something about an entry, and are seldom its headword.
    "aside": "source sources fuente* fonte* quelle* bron sumber nguon kaynak forras zrodlo zdroj источник* "
    "джерел* 出典 来源 來源 출처 url link links wiki date fecha datum tanggal дата 日期 created updated "
    "modified level nivel niveau lesson chapter page unit deck frequency freq rank count icon* key "
    "root roots stem raiz racine akar корень gender genus genero genre",
    "id": "id ids uid uuid guid slug no nr num number numero nummer nomor stt index код номер 序号 编号 "
    "番号 번호",
    "status": "status statut estado статус* durum 状态 狀態 ステータス 상태",
    "pos": "pos part_of_speech word_class word_type wortart* woordsoort ordklasse* sanaluokka szofaj "
    "jenis_kata kelas_kata loai_tu tu_loai czesc_mowy slovni_druh часть_речи частина_мови "
    "gramatical* grammatical* 词性 詞性 品詞 품사 ชนิดของคำ",
    "examples": "example* exampl* exempl* exempel* ejempl* esempi* beispiel* voorbeeld* eksemp* esimerk* "
    "pelda* przyklad* priklad* ornek* contoh kalimat halimbawa mfano vi_du sentence* oracion* satz "
    "context* kontext* пример* приклад* контекст* παραδειγμ* مثال דוגמה उदाहरण 例句 例文 用例 示例 예문 예시 "
    "ตัวอย่าง",
    "pronunciation": "pronunc* prononc* pronunz* phonet* fonet* ipa aussprache uitspraak wymowa vyslovnost "
    "kiejtes okunus* telaffuz pelafalan lafal phien_am phat_am транскрип* произнош* вимова 音标 音標 发音 "
    "発音 발음 คำอ่าน",
    "reading": "reading kana hiragana furigana romaji pinyin translit* romaniz* 拼音 读音 読み よみ ふりがな",
    "synonyms": "synonym* sinonim* синонім* синоним* 同义词 同義語 類義語 동의어 유의어",
    "antonyms": "antonym* antonim* антоним* 反义词 反対語 対義語 반의어",
    "references": "related relacionad* verwandt* siehe voir vease 相关词 関連語",
    "forms": "abbr* abrev* abkurz* acronym* acronim* sigla* singkatan plural* variant* alias* "
    "сокращ* аббрев* абрев* 缩写 略語 약어",
    "tags": "tag tags categor* kategor* domain* dominio* domaine* topic* tema temas theme* thema chu_de "
    "fachgebiet etiqueta* категор* тема 分类 分類 类别 類別 カテゴリ 标签 タグ 분류 หมวด",
    "definition": "defin* meaning* means mean explanation* descri* deskripsi signific* signifi* sentido "
    "acepc* explica* spiegaz* bedeutung* erklarung* erlauterung* beschreibung* betekenis uitleg "
    "omschrijving betydning betydelse forklaring merkitys maaritelma selitys jelentes* meghatarozas "
    "znaczenie vyznam opis popis anlam* tanim* aciklama arti artinya makna maksud pengertian penjelasan "
    "kahulugan maana nghia giai_thich значен* определен* визначен* дефин* дефін* толкован* тлумачен* "
    "описан* опис тайлбар ορισμος σημασια معنى المعنى معنی تعريف التعريف تعریف פירוש הגדרה अर्थ परिभाषा "
    "释义 釋義 定义 定義 意思 含义 解释 解釋 说明 說明 説明 意味 解説 뜻 의미 정의 설명 ความหมาย นิยาม",
    "translation": "transl* trans gloss* equival* traduc* traduz* ubersetz* vertaling oversett* oversatt* "
    "kaannos forditas tlumaczenie preklad ceviri karsilik terjemah* padanan dich target back answer "
    "expansion full_name full_form перевод* переклад* эквивал* еквівал* μεταφραση ترجم* الترجمة תרגום अनुवाद "
    "翻译 翻譯 译 譯 訳 번역 คำแปล",
    "word": "word words headword* term terms termin* termo* terme* lemma* lema lexem* vocab* vokab* palavra* "
    "palabra* paraula* mot mots parola* voce verbete entrada concepto conceito wort stichwort fachwort "
    "begriff* fachbegriff* woord* begrip ord begrepp begreb sana termi szo kifejezes slowo haslo pojecie "
    "slovo pojem cuvant kelime sozcuk terim kata kosakata istilah salita neno tu_vung thuat_ngu front "
    "слово слова термин* термін* понятие нэр λεξη ορος كلمة الكلمة مصطلح المصطلح واژه מילה מונח शब्द "
    "单词 單詞 單字 词语 詞語 词汇 词条 术语 術語 単語 用語 語彙 見出し 단어 용어 어휘 표제어 คำศัพท์ ศัพท์",
}
# Language names are looked for in these languages, and their codes count as names too.
_LOCALES = word_set(
    "ar az bg bn ca cs da de el en es et fa fi fr he hi hr hu id it ja kk ko lt lv mn ms nl no pl pt ro ru "
    "sk sl sr sv sw ta th tr uk ur uz vi zh zh_Hant"
)
_COUNTRY_CODES = {"jp": "ja", "cn": "zh", "kr": "ko", "ua": "uk", "vn": "vi", "cz": "cs"}
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_BREAKS = re.compile(r"[\s\d_\-./\\()\[\]:,#*?|'\"]+|(?<=[a-z])(?=[A-Z])")
_QUALIFIED = re.compile(r"\b(?:source|key|root) (?:term|word|text)s?\b")
_STROKED = str.maketrans("łđıø", "ldio")


class Hint(NamedTuple):
    role: str | None = None
    is_whole: bool = False  # the name says nothing else


def folded(name: str) -> str:
    """Its words, in lower case and without accents."""
    words = " ".join(filter(None, _BREAKS.split(normalize("NFKC", name[:100]))))
    return normalize("NFC", _ACCENTS.sub("", normalize("NFD", words.casefold()))).translate(_STROKED)


@lru_cache(maxsize=4096)
def hint(name: str) -> Hint:
    words = _QUALIFIED.sub("term", folded(name))
    roles = [role for role, pattern in _patterns().items() if pattern.search(words)]
    if not roles:
        return Hint()
    if roles[0] == "examples" and {"definition", "translation"}.intersection(roles):
        return Hint("example_translation", not _rest(words))
    return Hint(roles[0], not _patterns()[roles[0]].sub("", words).strip())


@lru_cache(maxsize=4096)
def language(name: str) -> str | None:
    """The language that a name such as `Angol`, `bahasa_indonesia`, `term_vi` or `GER` speaks of."""
    words, names = folded(name), _language_names()
    parts = [words, *words.split()]
    if _UNSPACED.search(words):  # as in 英文名称
        parts += [words[at : at + size] for size in range(8, 1, -1) for at in range(len(words) - size + 1)]
    if found := next((names[part] for part in parts if part in names), None):
        return found
    code = words if len(words) <= 3 else _rest(words) or words.removeprefix("id ").rpartition(" ")[2]
    named = _COUNTRY_CODES.get(code) or (language_named(code) if len(code) <= 3 else None)
    return named if named in _LOCALES else None


def is_code(name: str) -> bool:
    """Two or three letters are as often a word."""
    return len(folded(name)) <= 3 and name.isascii()


def _rest(words: str) -> str:
    for pattern in _patterns().values():
        words = pattern.sub("", words)
    return words.strip()


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    def pattern(word: str) -> str:
        text = re.escape(folded(word))
        return text if _UNSPACED.search(word) else rf"(?<!\S){text}{'[^ ]*' if '*' in word else '(?![^ ])'}"

    return {role: re.compile("|".join(map(pattern, words.split()))) for role, words in _WORDS.items()}


@cache
def _language_names() -> dict[str, str]:
    """From CLDR. Only languages with a two-letter code count, as small ones are called Even or Male."""
    from babel import localedata

    names = {}
    for locale in sorted(_LOCALES):
        for code, name in localedata.load(locale, merge_inherited=False)["languages"].items():
            is_distinct = len(name) > 4 or not name.isascii() or code in _LOCALES
            if len(code) == 2 and is_distinct:
                names[folded(name)] = short_code(code)
    return names
