from hashlib import sha256

from meldhall_api.cli.bots.bot_files import load_bot

BOT = "import math\ndef choose(view):\n    import tactics\n    return tactics.best(view)"


def test_a_bot_of_one_file_goes_by_the_digest_of_its_text(tmp_path):
    (bot := tmp_path / "bot.py").write_bytes(BOT.replace("\n", "\r\n").encode())
    (tmp_path / "unused.py").write_text("x = 1")
    assert load_bot(bot).version == sha256(BOT.encode()).hexdigest()[:8]


def test_a_change_to_a_file_that_it_imports_makes_another_bot(tmp_path):
    (bot := tmp_path / "bot.py").write_text(BOT)
    (tmp_path / "tactics.py").write_text("from weights import best")
    versions = []
    for place in (0, 1, 0):
        (tmp_path / "weights.py").write_text(f"def best(view): return view.legal[{place}]")
        versions.append(load_bot(bot).version)
    assert versions[0] == versions[2] != versions[1]


def test_a_byte_order_mark_and_a_last_line_end_make_no_new_bot(tmp_path):
    (bot := tmp_path / "bot.py").write_text(f"{BOT}\n", "utf-8-sig")
    assert load_bot(bot).version == sha256(BOT.encode()).hexdigest()[:8]


def test_a_bot_in_another_encoding_goes_by_its_bytes(tmp_path):
    source = f"# coding: latin-1\n# Ren\xe9e\n{BOT}".encode("latin-1")
    (bot := tmp_path / "bot.py").write_bytes(source)
    assert load_bot(bot).version == sha256(source).hexdigest()[:8]
