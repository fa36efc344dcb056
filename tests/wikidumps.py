"""Made-up dumps in the form in which Wikimedia publishes them."""

import gzip
from itertools import islice

COLUMNS = {
    "page": "page_id page_namespace page_title page_is_redirect page_is_new page_random page_touched "
    "page_links_updated page_latest page_len page_content_model page_lang",
    "langlinks": "ll_from ll_lang ll_title",
    "categorylinks": "cl_from cl_to cl_sortkey cl_timestamp cl_sortkey_prefix cl_collation cl_type",
    "linktarget": "lt_id lt_namespace lt_title",
}
BY_TARGET = "cl_from cl_sortkey cl_timestamp cl_sortkey_prefix cl_type cl_collation_id cl_target_id"
SORT_KEY = b"'\xe4\xb8\\n\\0),(1,\\'x\\\\'"
"""Cut off inside a character, and with what looks like the start of a row."""


def quoted(text):
    return b"'%s'" % text.replace("\\", "\\\\").replace("'", "\\'").replace('"', '\\"').encode()


def page_row(id, space, title, redirect=0):
    text = quoted(title.replace(" ", "_"))
    return b"(%d,%d,%s,%d,0,0.8569,'20260731120255',NULL,1367012995,111,'wikitext',NULL)" % (id, space, text, redirect)


def category_row(id, name, target):
    """By name, unless it has a `target`."""
    if target:
        return b"(%d,%s,'2025-04-01 15:20:47','','page',1,%d)" % (id, SORT_KEY, target)
    return b"(%d,%s,%s,'2025-04-01 15:20:47','','uca','page')" % (id, quoted(name.replace(" ", "_")), SORT_KEY)


def write_table(folder, wiki, name, rows, columns=None, newer=False):
    """The newer dumps have a row a line."""
    path, rows = folder / f"{wiki}wiki-20260801-{name}.sql.gz", iter(rows)
    definitions = "".join(f"  `{column}` varbinary(255) DEFAULT '',\n" for column in (columns or COLUMNS[name]).split())
    with gzip.open(path, "wb", 1) as file:
        file.write(
            f"-- MariaDB dump 10.19\n--\n-- Host: db1    Database: {wiki}wiki\n\nDROP TABLE IF EXISTS `{name}`;\n"
            f"CREATE TABLE `{name}` (\n{definitions}  PRIMARY KEY (`id`)\n) ENGINE=InnoDB DEFAULT CHARSET=binary;\n\n"
            f"/*!40000 ALTER TABLE `{name}` DISABLE KEYS */;\n".encode()
        )
        while some := list(islice(rows, 9_000)):
            opening = b"INSERT INTO `%s` VALUES%s" % (name.encode(), b"\n" if newer else b" ")
            file.write(opening + (b",\n" if newer else b",").join(some) + b";\n")
        file.write(f"/*!40000 ALTER TABLE `{name}` ENABLE KEYS */;\n\n-- Dump completed on 2026-08-01\n".encode())
    return path


def write_dump(folder, wiki, other, articles, parents, newer=False):
    """`articles` gives each title's translation and categories; `parents`, each category's own."""
    folder.mkdir(exist_ok=True)
    names = sorted(
        {*parents, *(name for each in (*parents.values(), *(a[1:] for a in articles.values())) for name in each)}
    )
    ids = {title: n for n, title in enumerate([*articles, *(f"Category:{name}" for name in names)], 1)}
    pages = [
        page_row(id, 14 * title.startswith("Category:"), title.removeprefix("Category:")) for title, id in ids.items()
    ]
    links = [(ids[title], code, text) for title, (text, *_) in articles.items() if text for code in (other, "fr")]
    members = [(ids[title], name) for title, (_, *own) in articles.items() for name in own]
    members += [(ids[f"Category:{child}"], name) for child, own in parents.items() for name in own]
    tables = {
        "page": [*pages, page_row(9001, 0, "A redirect", 1), page_row(9002, 1, names[0])],
        "langlinks": [
            *(b"(%d,'%s',%s)" % (id, code.encode(), quoted(text * (1 + (code == "fr")))) for id, code, text in links),
            b"(9001,'%s','Elsewhere')" % other.encode(),
        ],
        "categorylinks": [
            category_row(id, name, newer * (500 + names.index(name))) for id, name in [*members, (9001, names[0])]
        ],
    }
    if newer:
        targets = [(500 + n, 14, name) for n, name in enumerate(names)] + [(400, 0, names[0])]
        tables["linktarget"] = [b"(%d,%d,%s)" % (*each[:2], quoted(each[2].replace(" ", "_"))) for each in targets]
    return [
        write_table(folder, wiki, name, rows, BY_TARGET if newer and name == "categorylinks" else None, newer)
        for name, rows in tables.items()
    ]
