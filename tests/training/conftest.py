import pytest
import torch

from tests import toy


@pytest.fixture(scope="session")
def words(tmp_path_factory):
    return toy.write_dictionary(tmp_path_factory.mktemp("toy") / "words.jsonl")


@pytest.fixture(scope="session")
def pairs(tmp_path_factory):
    return toy.write_pairs(tmp_path_factory.mktemp("toy") / "topics.tsv")


@pytest.fixture(scope="session")
def network(tmp_path_factory):
    """A real, tiny, untrained BERT."""
    from transformers import BertConfig, BertModel, BertTokenizer

    folder, words = (
        tmp_path_factory.mktemp("bert"),
        ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *toy.NAMES],
    )
    torch.manual_seed(0)
    sizes = {"hidden_size": 48, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    BertModel(BertConfig(vocab_size=len(words), **sizes)).save_pretrained(folder)
    BertTokenizer(vocab={word: at for at, word in enumerate(words)}).save_pretrained(folder)
    return folder


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    """Runs repeat exactly only with as many threads, and a forked one has one."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)
