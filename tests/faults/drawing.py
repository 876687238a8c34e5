"""Any command, made up from its type alone, with words and ids from the table that it is for."""

from collections import defaultdict
from functools import cache

import msgspec
from msgspec import inspect

from tests.faults.buttons import TYPED

ID_LENGTH = 64
described = cache(inspect.type_info)


class Words:
    """The values that a field of each name might take. A clock's id is filed under `clock`, and so on."""

    def __init__(self, avoided):
        self.avoided, self.by_name, self.ids = avoided, defaultdict(list), []

    def learn(self, name, value):
        if isinstance(value, dict):
            self.by_name[name].append(value)
            for key, each in value.items():
                self.learn(key, each)
                if key in ("id", "name"):
                    self.learn(name.rpartition("_")[2], each)
        elif isinstance(value, list | tuple):
            for each in value:
                self.learn(name.removesuffix("s"), each)
        elif value is not None and self.avoided not in str(value):
            (self.ids if name == "id" else self.by_name[name]).append(value)

    def known(self, name, kind):
        return [each for each in self.by_name[name] if type(each) is kind]


def drawn(random, kind, name, words):
    """Plain data for a `msgspec.inspect` type. An unknown type fails, so that no command is quietly left out."""
    match kind:
        case inspect.Metadata():
            return drawn(random, kind.type, name, words)
        case inspect.StructType():
            wanted = [field for field in kind.fields if field.required or random.random() < 0.4]
            fields = {field.encode_name: drawn(random, field.type, field.name, words) for field in wanted}
            return fields | ({kind.tag_field: kind.tag} if kind.tag_field else {})
        case inspect.UnionType():
            return drawn(random, random.choice(kind.types), name, words)
        case inspect.LiteralType():
            return random.choice(kind.values)
        case inspect.NoneType():
            return None
        case inspect.BoolType():
            return random.random() < 0.5
        case inspect.IntType() | inspect.FloatType():
            return _number(random, kind, words.known(name, int))
        case inspect.StrType():
            return _text(random, kind, name, words)
        case inspect.TupleType():
            return [drawn(random, each, name, words) for each in kind.item_types]
        case inspect.CollectionType():
            length = (kind.min_length or 0) + random.randrange(4)
            items = range(min(length, kind.max_length or length))
            return [drawn(random, kind.item_type, name.removesuffix("s"), words) for _ in items]
        case inspect.DictType() if kind.value_type != inspect.AnyType():
            keys = [drawn(random, kind.key_type, "member", words) for _ in range(random.choice([1, 1, 2]))]
            return {key: drawn(random, kind.value_type, name, words) for key in keys}
        case inspect.DictType() | inspect.AnyType():
            return random.choice(words.known(name, dict) or [{}])
    raise NotImplementedError(f"teach `drawn` to make a {kind}")


def _number(random, kind, known):
    least = next((each for each in (kind.ge, kind.gt) if each is not None), -(2**31))
    most = next((each for each in (kind.le, kind.lt) if each is not None), 2**31)
    chance = random.random()
    if chance < 0.1:
        return random.choice([least, most])
    small = random.choice([-1, 0, 0, 1, 1, 2, 3, 5]) + (random.random() if isinstance(kind, inspect.FloatType) else 0)
    return max(least, min(random.choice(known) if known and chance < 0.5 else small, most))


def _text(random, kind, name, words):
    known, chance = words.known(name, str), random.random()
    if kind.max_length == ID_LENGTH:
        return random.choice(known if known and chance < 0.9 else words.ids if chance < 0.97 else TYPED)
    # An id that was typed as text would be shown as text, and look like a leak.
    known = [each for each in known if each not in words.ids]
    return random.choice(known if known and chance < 0.6 else TYPED)


def words_at(state, offered, random, avoided):
    """From the stored records, the commands that pages offer, and a new character."""
    words = Words(avoided)
    for key, record in state.records().items():
        # A key is kinds and ids by turns, such as map/ID/mark/ID.
        kinds, ids = key.split("/")[::2], key.split("/")[1::2]
        words.learn(kinds[-1], msgspec.to_builtins(record))
        for kind, each in zip(kinds, ids, strict=False):
            words.learn(kind, each)
            words.learn("id", each)
    for member_id in state.game.cast:
        words.learn("member", member_id)
        words.learn("target", member_id)
    for command in offered:
        words.learn("command", command)
    words.learn("character", msgspec.to_builtins(state.system.random_character(random, state.game.options)))
    return words
