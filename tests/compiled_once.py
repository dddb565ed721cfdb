"""Each test has a new app and a new database. What those compile is the same each time, so it is kept."""

import jinja2
from sqlalchemy import Engine, event


class _Templates(jinja2.BytecodeCache):
    """Jinja itself checks the source's digest. Pages and sheets have environments with different settings."""

    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get((type(bucket.environment), bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.code[type(bucket.environment), bucket.key, bucket.checksum] = bucket.code


class _Statements(dict):
    """SQLAlchemy's key begins with the engine's own dialect object, for which its class stands here."""

    def get(self, key):
        return super().get((type(key[0]), *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((type(key[0]), *key[1:]), compiled)


def keep_what_is_compiled(patch):
    templates, statements, load = _Templates(), _Statements(), jinja2.BaseLoader.load

    def load_template(loader, environment, *args):
        environment.bytecode_cache = templates
        return load(loader, environment, *args)

    patch.setattr(jinja2.BaseLoader, "load", load_template)
    event.listen(Engine, "engine_connect", lambda each: each.execution_options(compiled_cache=statements))
