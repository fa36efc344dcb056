-- A workspace as format 1 saves it, with something in each feature. Never edit it.
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'workspace','1 first tables','2027-01-02 11:09:27.518512+00:00');
CREATE TABLE alignment_groups (
    alignment_id integer not null references alignments on delete cascade,
    start integer not null,
    source text,
    target text,
    confidence real not null,
    state text not null,
    files text not null,
    primary key (alignment_id, start)
);
INSERT INTO "alignment_groups" VALUES(1,2,'["桥长五十米。"]','["It is fifty metres long."]',0.839,'sound','zh.txt ↔ en.txt');
INSERT INTO "alignment_groups" VALUES(1,0,'["古桥建于明代。"]','["The old bridge was built in the Ming dynasty."]',0.902,'accepted','zh.txt ↔ en.txt');
CREATE TABLE alignment_steps (
    id integer primary key,
    alignment_id integer not null references alignments on delete cascade,
    step text not null
);
INSERT INTO "alignment_steps" VALUES(1,1,'[1,[[0,["古桥建于明代。"],["The old bridge was built in the Ming dynasty."],0.902,"sound","zh.txt ↔ en.txt"]],[[0,["古桥建于明代。"],["The old bridge was built in the Ming dynasty."],0.902,"accepted","zh.txt ↔ en.txt"]]]');
CREATE TABLE alignments (
    id integer primary key autoincrement,
    name text not null unique,
    side integer not null,
    notices text
);
INSERT INTO "alignments" VALUES(1,'zh',0,NULL);
CREATE TABLE annotations (
    id integer primary key autoincrement,
    side integer not null,
    item text not null,
    domain text not null,
    gap text not null,
    strategy text not null,
    rendering text not null,
    note text not null,
    added text not null default current_timestamp
);
INSERT INTO "annotations" VALUES(1,0,'庙会','social','lexical','','temple fair','','2027-01-02 11:11:35');
CREATE TABLE batches (
    id integer primary key autoincrement,
    memory_id integer references memories on delete set null,
    file text,
    size integer not null default 0,
    first_unit integer,
    last_unit integer,
    added text not null default current_timestamp
);
INSERT INTO "batches" VALUES(1,1,'m.tsv',12,1,12,'2027-01-02 11:09:27');
INSERT INTO "batches" VALUES(2,2,NULL,1,13,13,'2027-01-02 11:09:29');
CREATE TABLE changes (
    id integer primary key autoincrement,
    token text not null default (lower(hex(randomblob(8)))),
    kind text not null,
    batch_id integer,
    first_unit integer,
    last_unit integer,
    size integer not null default 0
);
INSERT INTO "changes" VALUES(1,'eeb0a44a621eaf83','add',1,1,12,12);
INSERT INTO "changes" VALUES(2,'2b3bd9381355a0d7','add',2,13,13,1);
CREATE TABLE concept_changes (
    concept_id integer not null,
    step_id integer not null,
    old text,
    primary key (concept_id, step_id)
) without rowid;
INSERT INTO "concept_changes" VALUES(1,1,NULL);
INSERT INTO "concept_changes" VALUES(2,1,NULL);
INSERT INTO "concept_changes" VALUES(3,1,NULL);
INSERT INTO "concept_changes" VALUES(4,1,NULL);
INSERT INTO "concept_changes" VALUES(5,1,NULL);
INSERT INTO "concept_changes" VALUES(6,1,NULL);
INSERT INTO "concept_changes" VALUES(7,1,NULL);
INSERT INTO "concept_changes" VALUES(8,1,NULL);
INSERT INTO "concept_changes" VALUES(9,1,NULL);
INSERT INTO "concept_changes" VALUES(10,1,NULL);
INSERT INTO "concept_changes" VALUES(11,1,NULL);
INSERT INTO "concept_changes" VALUES(12,1,NULL);
INSERT INTO "concept_changes" VALUES(13,1,NULL);
INSERT INTO "concept_changes" VALUES(14,1,NULL);
INSERT INTO "concept_changes" VALUES(15,1,NULL);
INSERT INTO "concept_changes" VALUES(16,1,NULL);
INSERT INTO "concept_changes" VALUES(17,1,NULL);
INSERT INTO "concept_changes" VALUES(18,2,NULL);
CREATE TABLE concept_steps (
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
INSERT INTO "concept_steps" VALUES(1,'2027-01-02 11:09:28','translator (glossary.csv)','import',17,0,NULL,'D4FAF60C29EC7A2E');
INSERT INTO "concept_steps" VALUES(2,'2027-01-02 11:09:37','translator','add',1,0,NULL,'DEDDE162AEB172C2');
CREATE TABLE concepts (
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
INSERT INTO "concepts" VALUES(1,1,'One word; no hyphen','','','','','','','
one word; no hyphen
临溪
linxi
');
INSERT INTO "concepts" VALUES(2,1,'No article','','','','','','','
no article
月湖
moon lake
');
INSERT INTO "concepts" VALUES(3,1,'The name means listening to the rain','','','','','','','
the name means listening to the rain
听雨园
tingyu garden
');
INSERT INTO "concepts" VALUES(4,1,'','','','','','','','
运河博物馆
canal museum
');
INSERT INTO "concepts" VALUES(5,1,'Lower case unless the Grand Canal is meant','','','','','','','
lower case unless the grand canal is meant
运河
canal
');
INSERT INTO "concepts" VALUES(6,1,'','','','','','','','
古镇
ancient town
old town
suits directions and practical notices
');
INSERT INTO "concepts" VALUES(7,1,'','','','','','','','
游客
visitor
tourist
');
INSERT INTO "concepts" VALUES(8,1,'British spelling throughout','','','','','','','
british spelling throughout
游客中心
visitor centre
');
INSERT INTO "concepts" VALUES(9,1,'','','','','','','','
景点
attraction
sight
scenic spot
word for word; wrong for museums and streets
');
INSERT INTO "concepts" VALUES(10,1,'','','','','','','','
鱼米之乡
land of fish and rice
');
INSERT INTO "concepts" VALUES(11,1,'','','','','','','','
端午节
dragon boat festival
');
INSERT INTO "concepts" VALUES(12,1,'','','','','','','','
元宵节
lantern festival
');
INSERT INTO "concepts" VALUES(13,1,'','','','','','','','
城隍庙
city god temple
');
INSERT INTO "concepts" VALUES(14,1,'','','','','','','','
假山
rockery
fake mountain
word for word; suggests a sham
');
INSERT INTO "concepts" VALUES(15,1,'','','','','','','','
老字号
time-honoured shop
');
INSERT INTO "concepts" VALUES(16,1,'Visitors is also fine in running text','','','','','','','
visitors is also fine in running text
人次
visits
person-times
not english
');
INSERT INTO "concepts" VALUES(17,1,'','','','','','','','
高铁
high-speed rail
');
INSERT INTO "concepts" VALUES(18,2,'','','','','','','','
古桥
old bridge
');
CREATE TABLE dictionaries (id integer primary key autoincrement, name text unique, size integer not null default 0);
INSERT INTO "dictionaries" VALUES(1,'words.tsv',2);
CREATE TABLE dictionary_entries (
    id integer primary key,
    dictionary_id integer not null,
    key0 text not null,
    key1 text not null,
    text0 text not null,
    text1 text not null,
    register0 text not null,
    register1 text not null
);
INSERT INTO "dictionary_entries" VALUES(1,1,'古 桥','old bridg','古桥','old bridge','','');
INSERT INTO "dictionary_entries" VALUES(2,1,'庙 会','templ fair','庙会','temple fair','','');
CREATE TABLE dismissed_items (side integer not null, item text not null, primary key (side, item));
INSERT INTO "dismissed_items" VALUES(0,'明代');
CREATE TABLE documents (
    id integer primary key autoincrement,
    name text not null unique,
    side integer not null,
    notices text not null,
    added text not null default current_timestamp,
    original blob not null
);
INSERT INTO "documents" VALUES(1,'zh.txt',0,'[]','2027-01-02 11:09:29',X'E58FA4E6A1A5E5BBBAE4BA8EE6988EE4BBA3E380820AE6A1A5E995BFE4BA94E58D81E7B1B3E380820A');
CREATE TABLE memories (
    id integer primary key autoincrement,
    name text not null unique,
    enabled integer not null default 1,
    read_only integer not null default 0,
    penalty integer not null default 0
);
INSERT INTO "memories" VALUES(1,'m',1,0,0);
INSERT INTO "memories" VALUES(2,'My translations',1,0,0);
CREATE TABLE queue (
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
INSERT INTO "queue" VALUES(0,'桥',0.0361342906817794,1,'waiting','',0,'[["桥长五十米。",0,1,"zh.txt"]]');
INSERT INTO "queue" VALUES(0,'长',4.8594715705951516127e-04,1,'waiting','',0,'[["桥长五十米。",1,2,"zh.txt"]]');
INSERT INTO "queue" VALUES(0,'古桥',4.74148328891370374194e-01,1,'waiting','',0,'[["古桥建于明代。",0,2,"zh.txt"]]');
INSERT INTO "queue" VALUES(0,'建于',2.90286911548936821247e-01,1,'waiting','',0,'[["古桥建于明代。",2,4,"zh.txt"]]');
INSERT INTO "queue" VALUES(0,'明代',2.19015408482006040946e-01,1,'waiting','',0,'[["古桥建于明代。",4,6,"zh.txt"]]');
INSERT INTO "queue" VALUES(0,'桥长',2.59321440516516073249e-02,1,'waiting','',0,'[["桥长五十米。",0,2,"zh.txt"]]');
INSERT INTO "queue" VALUES(0,'五十米',2.13146401100670596084e-01,1,'waiting','',0,'[["桥长五十米。",2,5,"zh.txt"]]');
INSERT INTO "queue" VALUES(0,'古桥建于',3.99334188662155531446e-01,1,'waiting','',0,'[["古桥建于明代。",0,4,"zh.txt"]]');
INSERT INTO "queue" VALUES(0,'建于明代',5.17058737090349122703e-10,1,'waiting','',0,'[["古桥建于明代。",2,6,"zh.txt"]]');
INSERT INTO "queue" VALUES(0,'长五十米',5.16772956195781621186e-11,1,'waiting','',0,'[["桥长五十米。",1,5,"zh.txt"]]');
INSERT INTO "queue" VALUES(0,'桥长五十米',3.80564998437231891137e-02,1,'waiting','',0,'[["桥长五十米。",0,5,"zh.txt"]]');
INSERT INTO "queue" VALUES(0,'古桥建于明代',2.46949357298861166265e-01,1,'waiting','',0,'[["古桥建于明代。",0,6,"zh.txt"]]');
CREATE TABLE ratings (
    round_id integer not null,
    number integer not null,
    reviewer text not null,
    rating text not null,
    comment text not null,
    time text not null,
    primary key (round_id, number, reviewer),
    foreign key (round_id, number) references round_items on delete cascade
);
INSERT INTO "ratings" VALUES(1,1,'A','acceptable','','2027-01-02 11:11:38');
CREATE TABLE round_items (
    round_id integer not null references rounds on delete cascade,
    number integer not null,
    term text not null,
    shown text not null,
    translation text not null,
    systems text not null,
    settled text,
    primary key (round_id, number)
);
INSERT INTO "round_items" VALUES(1,1,'古桥','古桥','old bridge','["best"]',NULL);
INSERT INTO "round_items" VALUES(1,2,'庙会','庙会','temple fair','["best"]',NULL);
CREATE TABLE rounds (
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
INSERT INTO "rounds" VALUES(1,'first','["best"]','source',0,'2bf989',2,2,'2027-01-02 11:11:37');
CREATE TABLE segments (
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
INSERT INTO "segments" VALUES(1,1,1,'1','body','古桥建于明代。','The old bridge dates from the Ming dynasty.','confirmed',13,'{"remembered":["The old bridge dates from the Ming dynasty.",[]]}');
INSERT INTO "segments" VALUES(2,1,2,'2','body','桥长五十米。','It is 50 m long','draft',NULL,'{"comments":[["Check the length","2027-01-02 11:09"]]}');
CREATE TABLE settings (key text primary key, value text not null);
INSERT INTO "settings" VALUES('source','zh-CN');
INSERT INTO "settings" VALUES('target','en');
INSERT INTO "settings" VALUES('revision of dictionaries','ED6687D80104BC40');
INSERT INTO "settings" VALUES('revision of thesauri','9527243AAE605CEA');
INSERT INTO "settings" VALUES('revision of glossary','99F394D436A3A0C3');
INSERT INTO "settings" VALUES('revision of annotations','4921DB24703788B8');
CREATE TABLE steps (
    id integer primary key autoincrement,
    document_id integer not null references documents on delete cascade,
    title text not null,
    undone integer not null default 0,
    old text not null,
    new text not null
);
INSERT INTO "steps" VALUES(1,1,'Confirm',0,'[[1,1,"1","body","古桥建于明代。","","new",null,null]]','[[1,1,"1","body","古桥建于明代。","The old bridge dates from the Ming dynasty.","confirmed",13,"{\"remembered\":[\"The old bridge dates from the Ming dynasty.\",[]]}"]]');
INSERT INTO "steps" VALUES(2,1,'Typing',0,'[[2,2,"2","body","桥长五十米。","","new",null,null]]','[[2,2,"2","body","桥长五十米。","It is 50 m long","draft",null,null]]');
INSERT INTO "steps" VALUES(3,1,'Comment',0,'[[2,2,"2","body","桥长五十米。","It is 50 m long","draft",null,null]]','[[2,2,"2","body","桥长五十米。","It is 50 m long","draft",null,"{\"comments\":[[\"Check the length\",\"2027-01-02 11:09\"]]}"]]');
CREATE TABLE terms (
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
INSERT INTO "terms" VALUES(1,1,'zh-CN','临溪','preferred','','','','','','','','临 溪');
INSERT INTO "terms" VALUES(2,1,'en','Linxi','preferred','','','','','','','','linxi');
INSERT INTO "terms" VALUES(3,2,'zh-CN','月湖','preferred','','','','','','','','月 湖');
INSERT INTO "terms" VALUES(4,2,'en','Moon Lake','preferred','','','','','','','','moon lake');
INSERT INTO "terms" VALUES(5,3,'zh-CN','听雨园','preferred','','','','','','','','听 雨 园');
INSERT INTO "terms" VALUES(6,3,'en','Tingyu Garden','preferred','','','','','','','','tingyu garden');
INSERT INTO "terms" VALUES(7,4,'zh-CN','运河博物馆','preferred','','','','','','','','运 河 博 物 馆');
INSERT INTO "terms" VALUES(8,4,'en','Canal Museum','preferred','','','','','','','','canal museum');
INSERT INTO "terms" VALUES(9,5,'zh-CN','运河','preferred','','','','','','','','运 河');
INSERT INTO "terms" VALUES(10,5,'en','canal','preferred','','','','','','','','canal');
INSERT INTO "terms" VALUES(11,6,'zh-CN','古镇','preferred','','','','','','','','古 镇');
INSERT INTO "terms" VALUES(12,6,'en','ancient town','preferred','','','','','','','','ancient town');
INSERT INTO "terms" VALUES(13,6,'en','old town','admitted','Suits directions and practical notices','','','','','','','old town');
INSERT INTO "terms" VALUES(14,7,'zh-CN','游客','preferred','','','','','','','','游 客');
INSERT INTO "terms" VALUES(15,7,'en','visitor','preferred','','','','','','','','visitor');
INSERT INTO "terms" VALUES(16,7,'en','tourist','admitted','','','','','','','','tourist');
INSERT INTO "terms" VALUES(17,8,'zh-CN','游客中心','preferred','','','','','','','','游 客 中 心');
INSERT INTO "terms" VALUES(18,8,'en','visitor centre','preferred','','','','','','','','visitor centre');
INSERT INTO "terms" VALUES(19,9,'zh-CN','景点','preferred','','','','','','','','景 点');
INSERT INTO "terms" VALUES(20,9,'en','attraction','preferred','','','','','','','','attraction');
INSERT INTO "terms" VALUES(21,9,'en','sight','admitted','','','','','','','','sight');
INSERT INTO "terms" VALUES(22,9,'en','scenic spot','forbidden','Word for word; wrong for museums and streets','','','','','','','scenic spot');
INSERT INTO "terms" VALUES(23,10,'zh-CN','鱼米之乡','preferred','','','','','','','','鱼 米 之 乡');
INSERT INTO "terms" VALUES(24,10,'en','land of fish and rice','preferred','','','','','','','','land of fish and rice');
INSERT INTO "terms" VALUES(25,11,'zh-CN','端午节','preferred','','','','','','','','端 午 节');
INSERT INTO "terms" VALUES(26,11,'en','Dragon Boat Festival','preferred','','','','','','','','dragon boat festival');
INSERT INTO "terms" VALUES(27,12,'zh-CN','元宵节','preferred','','','','','','','','元 宵 节');
INSERT INTO "terms" VALUES(28,12,'en','Lantern Festival','preferred','','','','','','','','lantern festival');
INSERT INTO "terms" VALUES(29,13,'zh-CN','城隍庙','preferred','','','','','','','','城 隍 庙');
INSERT INTO "terms" VALUES(30,13,'en','City God Temple','preferred','','','','','','','','city god temple');
INSERT INTO "terms" VALUES(31,14,'zh-CN','假山','preferred','','','','','','','','假 山');
INSERT INTO "terms" VALUES(32,14,'en','rockery','preferred','','','','','','','','rockery');
INSERT INTO "terms" VALUES(33,14,'en','fake mountain','forbidden','Word for word; suggests a sham','','','','','','','fake mountain');
INSERT INTO "terms" VALUES(34,15,'zh-CN','老字号','preferred','','','','','','','','老 字 号');
INSERT INTO "terms" VALUES(35,15,'en','time-honoured shop','preferred','','','','','','','','time - honour shop');
INSERT INTO "terms" VALUES(36,16,'zh-CN','人次','preferred','','','','','','','','人 次');
INSERT INTO "terms" VALUES(37,16,'en','visits','preferred','','','','','','','','visit');
INSERT INTO "terms" VALUES(38,16,'en','person-times','forbidden','Not English','','','','','','','person - time');
INSERT INTO "terms" VALUES(39,17,'zh-CN','高铁','preferred','','','','','','','','高 铁');
INSERT INTO "terms" VALUES(40,17,'en','high-speed rail','preferred','','','','','','','','high - speed rail');
INSERT INTO "terms" VALUES(41,18,'zh-CN','古桥','preferred','','','','','','','','古 桥');
INSERT INTO "terms" VALUES(42,18,'en','old bridge','preferred','','','','','','','','old bridge');
CREATE TABLE thesauri (name text primary key, kind text not null, size integer not null, content blob not null);
INSERT INTO "thesauri" VALUES('cilin.txt','Cilin',4,X'789CAB562A4ECD2B4E2D56B252A856AACA00534FFB973C5BB814C88C56724C3430743430548AD551507AD1D0884DF8E9AE994FF6CC421236020BBF9CDDF6744713AA706D2D50A220B12835AF0462A16322440158074819543D9CEF083700210457059246881A218BD6D6020088D53F21');
CREATE TABLE units (
    id integer primary key autoincrement,
    batch_id integer not null,
    source text not null,
    target text not null,
    codes text,
    context text,
    details text,
    confirmed integer
);
INSERT INTO "units" VALUES(1,1,'城市概况','The City at a Glance',NULL,NULL,NULL,NULL);
INSERT INTO "units" VALUES(2,1,'历史文化','History and Culture',NULL,NULL,NULL,NULL);
INSERT INTO "units" VALUES(3,1,'这里四季分明，气候温和，雨量充沛。','The area has four distinct seasons, a mild climate and plentiful rainfall.',NULL,NULL,NULL,NULL);
INSERT INTO "units" VALUES(4,1,'我们热忱欢迎海内外朋友前来观光旅游、投资兴业。','We warmly welcome friends from home and abroad to visit and invest.',NULL,NULL,NULL,NULL);
INSERT INTO "units" VALUES(5,1,'秋天是品嘗大閘蟹的最佳季節。','Autumn is the best season to taste hairy crab.',NULL,NULL,NULL,NULL);
INSERT INTO "units" VALUES(6,1,'去年，全市接待游客950万人次，实现旅游收入112亿元。','Last year, the city received 9.5 million visitors and earned 11.2 billion yuan in tourism revenue.',NULL,NULL,NULL,NULL);
INSERT INTO "units" VALUES(7,1,'青浦地处江南，素有“鱼米之乡”的美誉。','Qingpu lies in Jiangnan and has long been known as a “land of fish and rice”.',NULL,NULL,NULL,NULL);
INSERT INTO "units" VALUES(8,1,'西湖是杭州的一张名片，每年吸引数百万游客。','West Lake is a calling card of Hangzhou, attracting millions of visitors every year.',NULL,NULL,NULL,NULL);
INSERT INTO "units" VALUES(9,1,'全县面积980平方公里，常住人口42万。','The county has an area of 980 square kilometres and a resident population of 420,000.',NULL,NULL,NULL,NULL);
INSERT INTO "units" VALUES(10,1,'枫浦古镇始建于宋代，距今已有900多年的历史。','The ancient town of Fengpu was founded in the Song dynasty and has a history of more than 900 years.',NULL,NULL,NULL,NULL);
INSERT INTO "units" VALUES(11,1,'如今，古城保留着14座石桥和大量传统建筑。','Today, the ancient city retains 14 stone bridges and many traditional buildings.',NULL,NULL,NULL,NULL);
INSERT INTO "units" VALUES(12,1,'望云园占地30亩，是典型的江南园林。','Covering two hectares, Wangyun Garden is a typical Jiangnan garden.',NULL,NULL,NULL,NULL);
INSERT INTO "units" VALUES(13,2,'古桥建于明代。','The old bridge dates from the Ming dynasty.',NULL,'','[["creationdate","20270102T110929Z"]]',1);
CREATE TABLE versions (
    id integer primary key,
    document_id integer not null references documents on delete cascade,
    segment_id integer not null,
    time text not null default current_timestamp,
    target text not null,
    target_codes text,
    status text not null,
    origin text not null
);
INSERT INTO "versions" VALUES(1,1,1,'2027-01-02 11:09:29','The old bridge dates from the Ming dynasty.',NULL,'confirmed','');
INSERT INTO "versions" VALUES(2,1,2,'2027-01-02 11:09:29','It is 50 m long',NULL,'draft','');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX confirmed_units on units (source) where confirmed;
CREATE INDEX concepts_by_field on concepts (field);
CREATE INDEX terms_by_key on terms (key, language, concept_id);
CREATE INDEX concept_changes_by_step on concept_changes (step_id);
CREATE INDEX entries_by_key0 on dictionary_entries (key0);
CREATE INDEX entries_by_key1 on dictionary_entries (key1);
CREATE INDEX segments_in_order on segments (document_id, number);
CREATE INDEX segments_by_source on segments (source);
CREATE INDEX segments_by_unit on segments (unit_id) where unit_id is not null;
CREATE INDEX versions_by_segment on versions (document_id, segment_id);
CREATE INDEX steps_by_document on steps (document_id, undone);
CREATE INDEX queue_by_head on queue (side, head);
CREATE INDEX queue_by_turn on queue (turn);
CREATE INDEX alignment_groups_by_state on alignment_groups (alignment_id, state);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('batches',2);
INSERT INTO "sqlite_sequence" VALUES('units',13);
INSERT INTO "sqlite_sequence" VALUES('memories',2);
INSERT INTO "sqlite_sequence" VALUES('changes',2);
INSERT INTO "sqlite_sequence" VALUES('concept_steps',2);
INSERT INTO "sqlite_sequence" VALUES('concepts',18);
INSERT INTO "sqlite_sequence" VALUES('dictionaries',1);
INSERT INTO "sqlite_sequence" VALUES('documents',1);
INSERT INTO "sqlite_sequence" VALUES('segments',2);
INSERT INTO "sqlite_sequence" VALUES('steps',3);
INSERT INTO "sqlite_sequence" VALUES('alignments',1);
INSERT INTO "sqlite_sequence" VALUES('annotations',1);
INSERT INTO "sqlite_sequence" VALUES('rounds',1);
COMMIT;
pragma application_id = 1279345486;
pragma user_version = 1;
