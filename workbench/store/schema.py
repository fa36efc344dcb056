"""The workspace format. A released migration is never edited: a change is a new one."""

import sqlite3
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlite_utils import Database

APPLICATION_ID = 0x4C41434E

_FIRST_TABLES = """
create table settings (key text primary key, value text not null);

create table memories (
    id integer primary key autoincrement,
    name text not null unique,
    enabled integer not null default 1,
    read_only integer not null default 0,
    penalty integer not null default 0
);
-- Units arrive in batches. A batch in no memory is hidden: still being imported, abandoned or deleted.
create table batches (
    id integer primary key autoincrement,
    memory_id integer references memories on delete set null,
    file text,
    size integer not null default 0,
    first_unit integer,
    last_unit integer,
    added text not null default current_timestamp
);
-- A unit never changes and its id is never used again, so the index can refer to it.
create table units (
    id integer primary key autoincrement,
    batch_id integer not null,
    source text not null,
    target text not null,
    codes text,
    context text,
    details text,
    confirmed integer
);
create index confirmed_units on units (source) where confirmed;
-- The token tells this file's history from that of a copy or a backup.
create table changes (
    id integer primary key autoincrement,
    token text not null default (lower(hex(randomblob(8)))),
    kind text not null,
    batch_id integer,
    first_unit integer,
    last_unit integer,
    size integer not null default 0
);

create table concepts (
    id integer primary key autoincrement,
    step_id integer not null,
    note text not null,
    definition text not null,
    field text not null,
    source text not null,
    vacancy text not null,
    origin text not null,
    details text not null,
    -- Its terms and all that is said of them, folded, a line each.
    searched text not null
);
create index concepts_by_field on concepts (field);
create table terms (
    id integer primary key,
    concept_id integer not null references concepts on delete cascade,
    language text not null,
    text text not null,
    status text not null,
    note text not null,
    context text not null,
    source text not null,
    part_of_speech text not null,
    pinyin text not null,
    definition text not null,
    details text not null,
    key text not null,
    unique (concept_id, language, text)
);
create index terms_by_key on terms (key, language, concept_id);
create table concept_steps (
    id integer primary key autoincrement,
    time text not null default current_timestamp,
    author text not null,
    action text not null,
    size integer not null,
    undone integer not null default 0,
    undid integer,
    -- Tells it from a step of the same id that was rolled back.
    token text not null default (hex(randomblob(8)))
);
-- The concept as it was before the step, in JSON, or null if the step made it.
create table concept_changes (
    concept_id integer not null,
    step_id integer not null,
    old text,
    primary key (concept_id, step_id)
) without rowid;
create index concept_changes_by_step on concept_changes (step_id);

create table thesauri (name text primary key, kind text not null, size integer not null, content blob not null);

-- A dictionary without a name is hidden: still being imported, abandoned or removed.
create table dictionaries (id integer primary key autoincrement, name text unique, size integer not null default 0);
create table dictionary_entries (
    id integer primary key,
    dictionary_id integer not null,
    key0 text not null,
    key1 text not null,
    text0 text not null,
    text1 text not null,
    register0 text not null,
    register1 text not null
);
create index entries_by_key0 on dictionary_entries (key0);
create index entries_by_key1 on dictionary_entries (key1);

create table documents (
    id integer primary key autoincrement,
    name text not null unique,
    side integer not null,
    notices text not null,
    added text not null default current_timestamp,
    original blob not null
);
create table segments (
    id integer primary key autoincrement,
    document_id integer not null references documents on delete cascade,
    number integer not null,
    paragraph text not null,
    role text not null,
    source text not null,
    target text not null,
    status text not null,
    unit_id integer,
    -- JSON: whichever of the segment's other fields differ from their defaults.
    extras text
);
create index segments_in_order on segments (document_id, number);
create index segments_by_source on segments (source);
create index segments_by_unit on segments (unit_id) where unit_id is not null;
create table versions (
    id integer primary key,
    document_id integer not null references documents on delete cascade,
    segment_id integer not null,
    time text not null default current_timestamp,
    target text not null,
    target_codes text,
    status text not null,
    origin text not null
);
create index versions_by_segment on versions (document_id, segment_id);
-- What can be undone: whole segments, as they were and as they became.
create table steps (
    id integer primary key autoincrement,
    document_id integer not null references documents on delete cascade,
    title text not null,
    undone integer not null default 0,
    old text not null,
    new text not null
);
create index steps_by_document on steps (document_id, undone);

create table rounds (
    id integer primary key autoincrement,
    name text not null unique,
    systems text not null,
    against text not null,
    side integer not null,
    code text not null unique,
    terms integer not null,
    size integer not null,
    added text not null default current_timestamp
);
create table round_items (
    round_id integer not null references rounds on delete cascade,
    number integer not null,
    term text not null,
    shown text not null,
    translation text not null,
    systems text not null,
    settled text,
    primary key (round_id, number)
);
create table ratings (
    round_id integer not null,
    number integer not null,
    reviewer text not null,
    rating text not null,
    comment text not null,
    time text not null,
    primary key (round_id, number, reviewer),
    foreign key (round_id, number) references round_items on delete cascade
);

-- Extracted terms. None is ever deleted, so that none is offered twice. `head` is the term that it was merged into.
create table queue (
    side integer not null,
    term text not null,
    score real not null,
    count integer not null,
    state text not null,
    head text not null,
    turn integer not null default 0,
    lines text,
    primary key (side, term)
);
create index queue_by_head on queue (side, head);
create index queue_by_turn on queue (turn);

create table alignments (
    id integer primary key autoincrement,
    name text not null unique,
    side integer not null,
    notices text
);
create table alignment_groups (
    alignment_id integer not null references alignments on delete cascade,
    start integer not null,
    source text,
    target text,
    confidence real not null,
    state text not null,
    files text not null,
    primary key (alignment_id, start)
);
create index alignment_groups_by_state on alignment_groups (alignment_id, state);
create table alignment_steps (
    id integer primary key,
    alignment_id integer not null references alignments on delete cascade,
    step text not null
);

create table dismissed_items (side integer not null, item text not null, primary key (side, item));
create table annotations (
    id integer primary key autoincrement,
    side integer not null,
    item text not null,
    domain text not null,
    gap text not null,
    strategy text not null,
    rendering text not null,
    note text not null,
    added text not null default current_timestamp
)
"""

_LEARNING_TABLES = """
-- A corpus without a name is hidden: still being imported, abandoned or removed.
create table corpora (
    id integer primary key autoincrement,
    name text unique,
    side integer not null,
    lines integer not null default 0,
    characters integer not null default 0
);
create table corpus_pages (id integer primary key autoincrement, corpus_id integer not null, content blob not null);
create index pages_by_corpus on corpus_pages (corpus_id);

create table ontologies (name text primary key, kind text not null, size integer not null, content blob not null);
create table patterns (name text primary key, kind text not null, size integer not null, content blob not null);
create table domains (name text primary key, kind text not null, size integer not null, content blob not null);
create table labels (name text primary key, kind text not null, size integer not null, content blob not null);
-- Imported ("dictionary"), or learnt: from comparable corpora ("lexicon") or from Wikipedia ("titles").
alter table dictionaries add column kind text not null default 'dictionary'
"""


def _first_tables(db: "Database") -> None:
    for statement in _FIRST_TABLES.split(";\n"):
        db.execute(statement)
    db.execute(f"pragma application_id = {APPLICATION_ID}")
    db.execute("pragma user_version = 1")


def _learning_tables(db: "Database") -> None:
    for statement in _LEARNING_TABLES.split(";\n"):
        db.execute(statement)
    db.execute("pragma user_version = 2")


MIGRATIONS = {"1 first tables": _first_tables, "2 learning from corpora": _learning_tables}
FORMAT = 2
"""The `user_version` that the last migration sets."""


def migrate(connection: sqlite3.Connection) -> None:
    import sqlite_utils  # it loads numpy, which takes as long as all the rest of a simple command

    migrations = sqlite_utils.Migrations("workspace")
    for name, change in MIGRATIONS.items():
        migrations(name=name)(change)
    migrations.apply(sqlite_utils.Database(connection, execute_plugins=False))
