import json

from tests.features.maps import files
from tests.server import nightlongs


def test_a_map_file_is_imported_or_refused_in_a_line(tmp_path):
    folder, path = f"--data-dir={tmp_path / 'data'}", tmp_path / "Cellar.DD2VTT"
    [campaign] = json.loads(nightlongs("demo", "--json", folder).stdout)
    path.write_bytes(files.uvtt())
    report = json.loads(nightlongs("import", path, "--campaign", campaign["id"], "--json", folder).stdout)
    assert [report[each] for each in ("columns", "rows", "walls", "doors")] == [12, 8, 2, 1]

    path.write_bytes(files.uvtt()[:500])
    refused = nightlongs("import", path, "--campaign", campaign["id"], "--json", folder)
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (1, "", 1)
    assert "cut short" in refused.stderr
