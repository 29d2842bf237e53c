import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import mpmath
import pytest

from certify.cli import sweep as command
from certify.report.progress import ProgressBar

SQUARES = ("sweep", "x^2 > a", "--over", "x=1..4", "--over", "a=2,10", "-o", "out", "--json")


@pytest.fixture(autouse=True)
def plots_only_where_they_are_tested(request, monkeypatch):
    if request.node.get_closest_marker("extra"):
        pytest.importorskip("matplotlib")
    else:
        monkeypatch.setattr(command, "can_plot", lambda: False)


def rows(folder="out"):
    with Path(folder, "sweep.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_each_point_gets_a_row_and_a_certificate_that_states_it(certify):
    done = certify(*SQUARES)
    assert (done.status, done.json["verdicts"]) == (0, {"claim": {"proved": 4, "refuted": 4}})
    assert done.json["plot"] is None and "pip install matplotlib" in done.err
    checked = {result["file"]: result for result in certify("check", "out", "--json").results}
    assert len(rows()) == len(checked) == 8
    for row in rows():
        result = checked[f"out/{row['certificate']}"]
        assert result["statement"]["define"] == {"x": row["x"], "a": row["a"]}
        assert result["verdict"] == row["verdict"]
        assert (row["verdict"] == "proved") == (int(row["x"]) ** 2 > int(row["a"]))


def test_a_claim_of_a_file_keeps_its_other_variables(certify):
    Path("c.toml").write_text(
        '[define]\na = 0\n[[claim]]\nid = "c"\nassume = "1 <= x <= a"\nshow = "1/(3 - x) > 0"'
    )
    assert certify("sweep", "--file", "c.toml", "--over", "a=0,2", "-o", "out").status == 0
    assert [row["verdict"] for row in rows()] == ["vacuous", "proved"]
    certify("sweep", "x < a", "--assume", "0 <= x <= b", "--let", "b=1", "--over", "a=1,2", "-o", "other")
    assert [(row["verdict"], row["remark"]) for row in rows("other")] == [
        ("refuted", "x = 1"),
        ("proved", ""),
    ]


def test_beta_agrees_with_mpmath(certify):
    certify("sweep", "--lda", "--over", "alpha=0.5,4,9", "--over", "k=3..25", "-o", "out")
    assert {row["beta"] for row in rows()} == {"proved", "refuted"}
    for row in rows():
        alpha, k = float(row["alpha"]), int(row["k"])
        beta = k * mpmath.loggamma(k - 1 + alpha) / ((k - 1) * mpmath.loggamma(k + alpha))
        assert (row["beta"] == "proved") == (row["d"] == "proved") == (beta < 1)
        assert (row["k-sufficient"] == "proved") == (k > (3 + alpha) ** 2)


def test_lda_rows_agree_with_the_lda_command(certify):
    grid = "--over", "N=3,5", "--over", "T=2,3000000", "--let", "alpha=4/T"
    assert certify("sweep", "--lda", *grid, "-o", "out").status == 0
    assert {row["eq64"] for row in rows()} == {"not-applicable", "refuted"}
    for row in rows():
        single = certify("lda", "--N", row["N"], "--T", row["T"], "--alpha", "4/T", "--json").verdicts
        assert {id: row[id] for id in single} == single
    assert certify("check", "out").status == 0


def test_a_derived_parameter_out_of_range_costs_only_its_point(certify):
    done = certify("sweep", "--lda", "--only", "beta", "--over", "k=4,5", "--let", "alpha=5-k", "-o", "out")
    assert done.status == 2 and "alpha must be above 0" in done.err
    assert [row["beta"] for row in rows()] == ["proved", "error"]


def test_an_undecided_point_has_no_certificate(certify):
    done = certify("sweep", "sin(2^x) > 0", "--over", "x=1,10^9", "--timeout", "0.5", "-o", "out")
    assert done.status == 3
    assert [(row["verdict"], bool(row["certificate"])) for row in rows()] == [
        ("proved", True),
        ("undecided", False),
    ]


def test_an_interrupted_sweep_resumes_to_the_same_bytes(certify, monkeypatch):
    def interrupt(bar):
        if bar._finished() == 3:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(ProgressBar, "pulse", interrupt)
        done = certify(*SQUARES, "--jobs", "1")
    assert (done.status, done.json["finished"], len(rows())) == (130, 3, 3)
    done = certify(*SQUARES)
    assert (done.status, done.json["finished"], done.json["resumed"]) == (0, 8, 3)
    certify(*SQUARES, "-o", "fresh")
    assert contents("out") == contents("fresh")


def test_what_is_stored_is_not_believed(certify):
    certify(*SQUARES)
    before, paths = contents("out"), sorted(Path("out").rglob("*.cert.json"))
    paths[0].write_text(paths[0].read_text().replace("refuted", "proved"))
    paths[1].write_bytes(paths[7].read_bytes())  # valid, but for another point
    paths[2].write_text("{")
    Path("out/sweep.csv").write_text("x,a,verdict\n1,2,proved\n")
    assert certify(*SQUARES).json["resumed"] == 5
    assert contents("out") == before


def test_a_manifest_may_be_reformatted_but_not_damaged(certify):
    points, path = certify(*SQUARES).json["points"], Path("out/sweep.json")
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2), encoding="utf-8-sig")
    assert certify(*SQUARES).json["resumed"] == points
    path.write_text("{")
    assert "sweep.json is damaged" in certify(*SQUARES).err


def test_other_files_are_left_alone(certify):
    certify(*SQUARES)
    Path("mine").mkdir()
    Path("mine/sweep.csv").write_text("mine")
    before = contents(".")
    assert "another claim or grid" in certify(*SQUARES, "--over", "b=1", "--assume", "b > 0").err
    assert "not from a sweep" in certify(*SQUARES, "-o", "mine").err
    assert contents(".") == before


def test_two_sweeps_do_not_share_a_folder(certify):
    certify(*SQUARES)
    hold = "import fcntl; f = open('out/sweep.json', 'a'); fcntl.lockf(f, fcntl.LOCK_EX); print(); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", hold], **pipes) as other:
        other.stdout.readline()
        done = certify(*SQUARES)
        other.communicate(b"\n")
    assert done.status == 2 and "another sweep is running" in done.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--over", "x=1"], "exactly one of"),
        (["x > 0"], "at least one axis"),
        (["x > 0", "--over", "y=1"], "does not use y"),
        (["x > 0", "--over", "x=1", "--over", "x=2"], "swept twice"),
        (["x > 0", "--over", "x=1", "--let", "x=2"], "both --over and --let"),
        (["n > 0", "--over", "n=1/2", "--integer", "n"], "no integer"),
        (["x > 0", "--over", "x=1,2", "--curve", "x = 1"], "exactly two"),
        (["x > y", "--over", "x=1,2", "--over", "y=1,2", "--curve", "x = z"], "z is not swept"),
        (["--lda", "--over", "k=2..5", "--let", "alpha=1"], "k must be an integer, 3 or more"),
        (["--lda", "--over", "k=3..5", "--let", "alpha=1/T"], "T has no value"),
        (["--lda", "--over", "N=3..5", "--let", "alpha=1"], "N and T go together"),
        (["--lda", "--over", "x=1"], "not one of the parameters"),
        (["--file", "absent.toml", "--over", "x=1"], "absent.toml"),
    ],
)
def test_bad_usage_writes_nothing(certify, arguments, message):
    done = certify("sweep", *arguments, "-o", "out")
    assert done.status == 2 and message in done.err
    assert not Path("out").exists()


@pytest.mark.parametrize("id", ["=1+1", "../x", "\x1b[2J", "<script>", r"\input{x}"])
def test_an_id_stays_text_and_names_no_file(certify, id):
    Path("c.toml").write_text(f'[[claim]]\nid = {json.dumps(id)}\nshow = "x > 0"')
    done = certify("sweep", "--file", "c.toml", "--over", "x=1", "-o", "out")
    assert done.status == 0 and "\x1b" not in done.out + done.err
    names = {"c.toml", "out/sweep.json", "out/sweep.csv", "out/certificates/0/0001.cert.json"}
    assert set(map(str, contents("."))) == names
    assert certify("check", "out", "--json").verdicts == {id: "proved"}


@pytest.mark.extra
def test_the_plot_has_the_papers_curve_inside_the_region_where_beta_is_below_one(certify):
    import numpy
    from matplotlib.image import imread

    grid = "--over", "alpha=4..10", "--over", "k=3..183 step 10"
    done = certify("sweep", "--lda", "--only", "beta", *grid, "-o", "out", "--json")
    pixels = (imread(done.json["plot"])[:, :, :3] * 255).round()
    column = pixels[: len(pixels) * 5 // 6, pixels.shape[1] * 3 // 4]  # top to bottom, above the legend
    proved, refuted = (
        numpy.flatnonzero((column == colour).all(axis=1)) for colour in ((143, 193, 227), (240, 168, 104))
    )
    curve = numpy.flatnonzero(column[proved.min() : proved.max()].max(axis=1) < 60)
    assert curve.size and proved.max() < refuted.min()


@pytest.mark.extra
@pytest.mark.parametrize("axes", [["x=1e-400..1 log 9"], ["x=1,1+1e-30", "y=2,1"]])
def test_plots_of_awkward_axes(certify, axes):
    over = [word for axis in axes for word in ("--over", axis)]
    done = certify("sweep", "x < y", *over, *["--let", "y=1/2"] * (len(axes) == 1), "-o", "out")
    assert (done.status, done.err) == (0, "")
    assert Path("out/region.png").read_bytes().startswith(b"\x89PNG")


RELEASED = Path(__file__).parents[1] / "sweep" / "samples"


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("claim", ["exp(x) >= 1 + a*x", "--assume", "0 <= x <= b", "--let", "b=1", "--over", "a=1,1.5"]),
        (
            "lda",
            ["--lda", "--only", "beta", "--only", "k-sufficient", "--over", "k=3,17", "--let", "alpha=1"],
        ),
    ],
)
def test_a_folder_of_the_first_release_resumes(certify, name, arguments):
    shutil.copytree(RELEASED / name, "out")
    done = certify("sweep", *arguments, "-o", "out", "--json")
    assert (done.status, done.json["resumed"]) == (0, 2)
    assert contents("out") == contents(RELEASED / name)


@pytest.mark.parametrize(("points", "limit"), [(60, 2048), (500, 4096), (500, 9000)])
def test_a_table_that_does_not_fit_on_the_disk_is_not_put_in_place(certify, points, limit):
    resource = pytest.importorskip("resource")
    command = [sys.executable, "-m", "certify", "sweep", "x > 0", "--over", f"x=1..{points}", "-o", "out"]
    done = subprocess.run(
        [*command, "--jobs", "1"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert (done.returncode, done.stderr) == (2, "error: cannot write out/sweep.csv: File too large\n")
    assert {path.name for path in Path("out").iterdir()} == {"certificates", "sweep.json"}


def test_a_folder_that_cannot_be_written_is_refused_before_any_point(certify):
    Path("file").touch()
    for folder in ("file", "file/out", "x" * 300):
        done = certify("sweep", "x > 0", "--over", "x=1,2", "-o", folder)
        assert done.status == 2 and folder in done.err and not done.out
    assert certify("sweep", "x > 0", "--over", "x=1,2", "-o", "a/b/").status == 0
    shutil.rmtree("a/b/certificates")
    Path("a/b/sweep.csv").unlink()
    Path("a/b/sweep.csv").mkdir()
    assert "cannot write a/b/sweep.csv" in certify("sweep", "x > 0", "--over", "x=1,2", "-o", "a/b").err
    assert not Path("a/b/certificates").exists()


@pytest.mark.extra
def test_a_plot_that_passes_the_timeout_is_dropped_and_said_so(certify):
    slow = " + ".join(f"polygamma({order}, x + a)" for order in range(900, 940))
    done = certify(*SQUARES, "--curve", f"{slow} = 1", "--timeout", 0.5)
    assert (done.status, done.json["plot"]) == (0, None)
    assert "there is no plot, as drawing it ran out of time" in done.err


@pytest.mark.parametrize(
    ("arguments", "verdicts"),
    [
        (["x > 1 implies log(x - 1) > 0", "--over", "x=0,2,3"], ["proved", "refuted", "proved"]),
        (["diff(f, x) > 3", "--let", "f=x^2", "--over", "x=1,2"], ["refuted", "proved"]),
        (["diff(exp(-x), x, n) > 0", "--over", "n=1..2"], ["refuted", "proved"]),
        (
            ["mod(n, 3) = 0", "--assume", "not n in (3, 5)", "--over", "n=2..4"],
            ["refuted", "proved", "vacuous"],
        ),
    ],
)
def test_formulas_and_derivatives_are_swept(certify, arguments, verdicts):
    assert certify("sweep", *arguments, "-o", "out", "--jobs", 1).status == 0
    assert [row["verdict"] for row in rows()] == verdicts
    assert "invalid" not in certify("check", "out", "--json").verdicts.values()


def test_a_certificate_says_format_2_only_where_its_point_needs_it(certify):
    certify("sweep", "x > 0", "--let", "unused=floor(x)", "--over", "x=1,log2(8)", "-o", "out", "--jobs", 1)
    assert [json.loads(Path("out", row["certificate"]).read_bytes())["format"] for row in rows()] == [1, 2]


def test_a_swept_name_that_would_hide_a_function_is_refused(certify):
    done = certify("sweep", "beta(beta, 2) > 0", "--over", "beta=1,2", "-o", "out")
    assert done.status == 2 and "hides a function" in done.err and not Path("out").exists()


def test_a_swept_name_that_makes_a_limit_run_over_the_integers_is_refused(certify):
    done = certify("sweep", "limit(sin(pi*n), n, inf) < n", "--integer", "n", "--over", "n=1,2", "-o", "out")
    assert done.status == 2 and "variable of a limit" in done.err
