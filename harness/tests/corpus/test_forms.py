import numpy as np
import pytest
import soundfile

from ossicle.corpus import Clip, Span, read_corpus, read_keyword_list
from ossicle.errors import InputError


@pytest.fixture
def make(tmp_path, monkeypatch):
    """Files in the current folder: audio for each name, and the text given for the rest."""
    monkeypatch.chdir(tmp_path)

    def write(*recordings, texts=None):
        for name, text in (dict.fromkeys(recordings) | (texts or {})).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            if text is None:
                soundfile.write(name, np.zeros(160, np.int16), 16000, format="WAV")
            else:
                (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())

    return write


def test_folders_are_labels_and_strays_are_no_clips(make):
    strays = ("c/.DS_Store", "c/go/._a.wav", "c/go/Thumbs.db", "c/__MACOSX/a.wav", "c/LICENSE")
    make(
        *("c/go/0a1b2c3d_nohash_0.WAV", "c/go/ann/take", "c/_unknown_/b.wav", "c/lights_on/a.wav"),
        texts=dict.fromkeys(strays, "x"),
    )
    assert read_corpus("c") == [
        Clip("c/_unknown_/b.wav", ""),
        Clip("c/go/0a1b2c3d_nohash_0.WAV", "go", "0a1b2c3d"),
        Clip("c/go/ann/take", "go"),
        Clip("c/lights_on/a.wav", "lights on"),
    ]


def test_one_labels_folder_is_a_corpus_but_bare_recordings_are_not(make):
    make("go/a.wav")
    assert read_corpus("go", "go".__eq__) == [Clip("go/a.wav", "go")]
    with pytest.raises(InputError, match=r"go/a\.wav: nothing says what it holds"):
        read_corpus("go")


def test_nested_folders_and_reports_among_them(make):
    reports = {"c/results.json": "{}", "c/clips.csv": "path,text\nc/ann/go/a.wav,go"}
    make("c/ann/go/a.wav", "c/_unknown_/go/a.wav", "c/bed/ann/a.wav", texts=reports)
    assert [clip.text for clip in read_corpus("c", "go".__eq__)] == ["", "go", "bed"]
    make(texts={"c/bed/list.csv": "path,text\nann/a.wav,stop"})
    with pytest.raises(InputError, match=r"list\.csv: is a corpus of its own"):
        read_corpus("c")


def test_a_clip_that_cannot_be_read_is_still_listed(make):
    make(texts={"c/go/memo.m4a": "x", "c/go/empty.wav": ""})
    assert [clip.name for clip in read_corpus("c")] == ["c/go/empty.wav", "c/go/memo.m4a"]


def test_librispeech(make):
    make("c/19/7/19-7-0.flac", texts={"c/19/7/19-7.trans.txt": "19-7-0 GO AWAY\r\n"})
    assert read_corpus("c") == [Clip("c/19/7/19-7-0.flac", "go away", "19")]
    make("c/19/7/19-7-1.flac")
    with pytest.raises(InputError, match=r"19-7-1\.flac: has no line in"):
        read_corpus("c")


@pytest.mark.parametrize(
    "text",
    [
        'path,text,start,end\nx/a.wav,"well, go",0.5,1.25\n',
        '\ufeffPath , TEXT,Start,End\r\n\r\nx\\a.wav, "well, go",0.5,1.25\r\n,,,\r\n',
        "Takes of March;;;\n\npath;text;start;end\nx/a.wav;well, go;0,5;1,25",
        "sep=;\nend;notes;text;path;start\n1,25;loud;well, go;x/a.wav;,5\n",
        "path\ttext\tstart\tend\rx/a.wav\twell, go\t5E-01\t1.25\r",
    ],
)
def test_manifests_as_spreadsheets_save_them(make, text):
    make("c/x/a.wav", texts={"c/list.csv": text})
    assert read_corpus("c/list.csv") == [Clip("c/x/a.wav", "well, go", None, 0.5, 1.25)]
    assert read_corpus("c") == read_corpus("c/list.csv")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("file,words\na.wav,go", "needs a header"),
        ("path,text\n\nb.wav,go", r"line 3: no such file: b\.wav"),
        ("path,text,start,end\na.wav,go,0,5,1,5", "line 2: more cells"),
        ("path,text,start\na.wav,go,1:30", "line 2: '1:30' is not a time in seconds"),
        ("path,text,start,end\na.wav,go,2,1", "line 2: the clip ends at 1 s"),
        ('path,text\na.wav,"go\na.wav,stop', "line 2: a quote is left open"),
        ("path,text,text\na.wav,go,stop", "line 1: two columns"),
        ("path,text\na.wav,café".encode("cp1252"), "line 2: not UTF-8"),
        ("path,text\n", "holds no audio"),
    ],
)
def test_a_bad_manifest_names_its_line_and_the_cause(make, text, cause):
    make("a.wav", texts={"list.csv": text})
    with pytest.raises(InputError, match=rf"list\.csv.*{cause}"):
        read_corpus("list.csv")


def test_a_manifest_that_leaves_audio_out_must_be_named(make):
    make("c/a.wav", "c/b.wav", texts={"c/list.csv": "path,text\na.wav,go"})
    with pytest.raises(InputError, match="no single manifest lists all its audio"):
        read_corpus("c")


@pytest.mark.parametrize(
    "text",
    [
        "1.500000\t2.000000\tgo\n3\t3\tlights on\n",
        "\ufeff3,0\t3,0\tlights on\r\n\\\t100\t4000\r\n\r\n1,5\t2\tgo\r\n",
        "Start\tEnd\tLabel\n1.5 2 go\n3 3 lights on",
        "Session 3;;\nSTART;END;TEXT\n1,5;2;go\n;;\n3;3;lights on",
        '1.5,2,go\n"3,0",3,"lights on"',
    ],
)
def test_audacity_labels(make, text):
    make("c/day.WAV", texts={"c/Day.TXT": text})
    spans = (Span(1.5, 2, "go"), Span(3, 3, "lights on"))
    assert read_corpus("c") == read_corpus("c/day.WAV") == [Clip("c/day.WAV", spans=spans)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("just a transcript", "line 1: an Audacity label is"),
        ("1\t2\tgo\nstop\n3\t4\tgo", "line 2: an Audacity label is"),
        ("n/a\t2\tgo\n3\t4\tgo", "line 1: 'n/a' is not a time"),
        ("0:01\t0:02\tgo\n3\t4\tgo", "line 1: '0:01' is not a time"),
        ("0,5,1,5,go", "line 1: its commas may be decimal commas"),
        ("2\t1\tgo", "line 1: the label ends at 1 s"),
    ],
)
def test_bad_labels_name_their_line_and_the_cause(make, text, cause):
    make("a.wav", texts={"a.txt": text})
    with pytest.raises(InputError, match=cause):
        read_corpus("a.wav")


def test_a_recording_without_its_labels_is_not_passed_over(make):
    make("c/a.wav", "c/b.wav", texts={"c/a.txt": ""})
    with pytest.raises(InputError, match=r"b\.wav: nothing says"):
        read_corpus("c")


def test_keyword_lists(make):
    make(
        texts={
            "a.txt": '\ufeff# lights\r\nKeyword\r\n lights on ;\r\n\r\n"hey, you"\r\n',
            "b.txt": "\n",
        }
    )
    assert read_keyword_list("a.txt") == ["lights on", "hey, you"]
    with pytest.raises(InputError, match=r"b\.txt: holds no keywords"):
        read_keyword_list("b.txt")
