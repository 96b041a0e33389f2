"""``tutor topics``."""

from functools import partial
from pathlib import Path
from typing import Any

from tutor_core.language import say
from tutor_kit.commands import Option, warn

ABOUT = {
    "en": "Find the topics of your own texts, and write a report.",
    "zh": "找出你自己的文本有哪些主题，并写成报告。",
}
OPTIONS = [
    Option(
        "texts",
        en="one or more tables (CSV, TSV, xlsx, xls, ods), exports of papers (Web of Science, "
        "Scopus, CNKI, RIS, BibTeX), JSON files, text files with a document on each line, or "
        "folders of text files",
        zh="一个或几个表格（CSV、TSV、xlsx、xls、ods）、导出的文献题录（知网、Web of Science、"
        "Scopus、RIS、BibTeX）、JSON、每行一篇的文本文件，或装有文本文件的文件夹",
        nargs="+",
        metavar="TEXTS",
    ),
    Option(
        "--out DIR",
        en="the folder for the report, tables, figures and model",
        zh="存放报告、表格、图和模型的文件夹",
        required=True,
    ),
    Option(
        "--column C",
        en="the name, or number from 1, of the column of texts; or several to join, such as TI AB "
        "(default: chosen by name and contents)",
        zh="文本所在列的列名或列号（从 1 数起）；给出几列则合在一起，如“题名 摘要”"
        "（默认按列名和内容判断）",
        nargs="+",
        action="extend",
    ),
    Option(
        "--id-column C",
        en="the column of ids (default: one called id, or else the rows' numbers)",
        zh="编号所在的列（默认取名为“编号”或 id 的列，没有就用行号）",
    ),
    Option(
        "--by C",
        en="a column of groups, years or dates, by which to compare topic shares",
        zh="按这一列的分组、年份或日期比较主题比例",
    ),
    Option(
        "--encoding NAME",
        en="the encoding of the texts, such as gb18030 or big5 (default: told from their bytes)",
        zh="文本的编码，如 gb18030、big5（默认自动识别）",
    ),
    Option(
        "--method M",
        en="lda, nmf or plsa (default: lda)",
        zh="lda、nmf 或 plsa（默认 lda）",
    ),
    Option(
        "--topics K",
        en="the number of topics, or several numbers to compare (default: from 2 to 20, by the"
        " number of documents)",
        zh="主题数；给出几个则逐一比较（默认按文档数取 2 到 20）",
        type=int,
        nargs="+",
        action="extend",
    ),
    Option(
        "--stop-words FILE",
        en="a file of further words to leave out, one on each line",
        zh="另外要去掉的词，每行一个",
    ),
    Option(
        "--terms FILE",
        en="a file of phrases to keep whole, one on each line",
        zh="不该切开的词组，每行一个",
    ),
    Option(
        "--min-df N",
        en="the fewest documents that a word must be in (default: from 2 to 5, by the number "
        "of documents)",
        zh="一个词至少要出现在几篇文档里（默认按文档数取 2 到 5）",
        type=int,
    ),
    Option(
        "--max-df SHARE",
        en="the largest share of documents that a word may be in (default: 0.5)",
        zh="一个词至多出现在多大比例的文档里（默认 0.5）",
        type=float,
    ),
    Option(
        "--seed N",
        en="the first of the runs' seeds (default: 0)",
        zh="各次拟合所用种子中的第一个（默认 0）",
        type=int,
    ),
    Option(
        "--model EARLIER_DIR",
        en="apply the model in an earlier folder of results, with its topics' numbers and names",
        zh="套用以前某个结果文件夹里的模型，主题的编号和名称不变",
    ),
    Option(
        "--names FILE",
        en="a table of topic numbers and names, like the names.csv of a folder of results",
        zh="主题编号与名称的对照表，格式同结果文件夹里的 names.csv",
    ),
]
FITTING = ("method", "topics", "stop_words", "terms", "min_df", "max_df", "seed")


def run(
    lang: str | None, texts: list[str], out: str, by: str | None = None, **options: Any
) -> None:
    settings = {name: options[name] for name in FITTING if name in options}
    if "model" in options and settings:
        option = "--" + next(iter(settings)).replace("_", "-")
        raise ValueError(say("study.refused.with_model", option=option))

    from tutor_kit import topics

    documents = topics.read_documents(
        texts, options.get("column"), options.get("id_column"), options.get("encoding")
    )
    for name in settings.keys() & {"stop_words", "terms"}:
        settings[name] = topics.read_word_list(settings[name])
    names = topics.read_names(options["names"]) if "names" in options else {}
    folder = Path(out).expanduser()
    topics.check_folder(folder)
    tell = partial(print, flush=True)
    if "model" in options:
        model = topics.load_model(options["model"])
        earlier = Path(options["model"]).expanduser()
        if by is None and earlier.resolve() == folder.resolve() and model.by in documents.header:
            by = model.by
        study = topics.apply_model(model, documents, by=by, tell=tell, warn=warn)
    else:
        study = topics.analyse(documents, by=by, tell=tell, warn=warn, **settings)
    closing: list[str] = []
    study = topics.save(study.named(names), out, closing.append)
    ranges = study.size_range
    for k, (size, name) in enumerate(zip(study.sizes, study.model.names, strict=True)):
        span = "" if ranges is None else " ({:.1%}–{:.1%})".format(*ranges[:, k])
        print(f"{k + 1:>4} {size:6.1%}{span:14}  {name and f'[{name}] '}{study.model.words(k, 8)}")
    print(*closing, sep="\n")
