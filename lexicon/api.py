from functools import cached_property
from lexicon.db.reader import Store
from lexicon.paths import store_path
from lexicon.db.tables import StoredTables
from lexicon.script.reading import Reader
from lexicon.script.validation import check
class Lexicon:
    def __init__(s,p): s._store=Store(store_path(p)); s._reader=Reader(StoredTables(s._store)); s.read=s._reader.text; s.lookup=s._store.entry; s.unify=s._reader.tables.unify
    open=classmethod(lambda c,p=None:c(p))
    def check(s,a,b): return check(s._reader,a,b)
