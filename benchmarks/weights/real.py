"""The real dictionaries on which the checks are measured."""

import tarfile

import dictemb
from dictemb.storage.cache import cached, data_folder

FILES = {
    "cyber": "samples/table/Cybersecurity_Glossary_A-Z.csv",
    "cloud": "samples/mixed/cloud-security.md",
    "open-research": "samples/mixed/open-research.md",
    "parliament": "samples/mixed/parliament.html",
    "ubuntu": "texts/ubuntu-server-docs.tar.gz/docs/reference/glossary.md",
    "cncf": "texts/cncf-glossary.tar.gz/content",
    "astronomy": "samples/skos/UAT.rdf.gz",
    "termbase": "samples/tbx/Example_Astronomy_DCA_VALID.tbx",
    "emotion-verbs": "samples/lmf/wn-verb.emotion.xml",
    "sena": "samples/lift/Sena.lift",
    "wersing": "samples/mdf/wersing-db.sfm",
    "sidaama": "samples/mdf/sidaama.sfm",
    "daakaka": "samples/cldf",
    "khasi": "samples/tei/kha-eng.tei",
    "araki": "samples/mixed/araki.lex",
    "resembli": "publishing/Resembli.zip",
    "lotud": "domains/Lotud.zip",
}


def project(name, **options):
    archive, packed, inner = FILES[name].partition(".tar.gz/")
    path = data_folder() / (archive + packed.rstrip("/"))
    if packed:

        def unpack(folder):
            with tarfile.open(path) as stream:
                stream.extractall(folder, filter="data")

        path = cached("unpacked", [path.name, path.stat().st_size], unpack) / inner
    return dictemb.Project(path, **options)
