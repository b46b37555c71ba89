"""Training from Python, as in a notebook."""

import logging
import os
import signal
import sys
from types import ModuleType

import numpy as np
import pytest
import torch
from pytorch_lightning import Callback, LightningDataModule, Trainer
from pytorch_lightning.callbacks import EarlyStopping, LearningRateMonitor, ModelCheckpoint
from torch.utils.data import DataLoader

import dictemb
from dictemb.errors import DictembError
from dictemb.models.base import Encoder
from dictemb.training.module import DictionaryModel
from dictemb.vectors import unit
from tests import toy
from tests.training import killing

CELL = """
import torch
from dictemb.models.base import Head

class Length(Head):
    def forward(self, h, batch):
        return (h.norm(dim=1) - {length}).square().mean()
"""


def mapping(words):
    return dict(override.split("=") for override in [*toy.source(words), *toy.small("cpae")])


def process_state():
    logger = logging.getLogger("dictemb")
    handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
    return [*sys.argv], [*logger.handlers], logger.propagate, handlers, "DICTEMB_RUN" in os.environ


def test_it_returns_the_run_and_leaves_the_process_as_it_was(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["ipykernel_launcher.py", "-f", "kernel.json"])
    before = process_state()
    killing.interrupted(words, tmp_path / "stopped", 1)
    one, two = (dictemb.fit(mapping(words) | {"seed": seed, "structure": True}) for seed in (0, 1))
    assert process_state() == before
    assert one.folder != two.folder
    for seed, run in enumerate((one, two)):
        assert (run.metrics["run"]["seed"], run.metrics.run.structure) == (seed, True)
        assert run.metrics.as_json() == toy.metrics(run.folder)
        assert np.array_equal(run.module.vectors(), run.lexicon.vectors)
    assert isinstance(one.datamodule, LightningDataModule)
    rows = np.concatenate([batch.rows for batch in one.datamodule.train_dataloader()])
    assert sorted(rows) == list(range(len(toy.NAMES)))


@pytest.mark.parametrize("by_name", [False, True])
def test_a_head_from_a_cell_that_is_edited_and_run_again(words, tmp_path, monkeypatch, by_name):
    monkeypatch.setitem(sys.modules, "__main__", notebook := ModuleType("__main__"))
    codes = set()
    for length in (2, 4):
        exec(CELL.format(length=length), vars(notebook))
        head = {"model.heads.length._target_": "__main__.Length" if by_name else notebook.Length}
        longer = {"recipe.lr": 0.05, "evaluation.dev": "none", "model.heads.length.weight": 99}
        run = dictemb.fit(mapping(words) | head | longer | {"trainer.max_epochs": 6}, tmp_path / str(length))
        assert np.linalg.norm(run.lexicon.vectors[:120], axis=1).mean() == pytest.approx(length, abs=0.5)
        codes.add(run.metrics.code)
    assert len(codes) == 2


def test_a_local_encoder_trains_and_its_checkpoint_opens_only_when_given_the_class(words, tmp_path):
    class Rows(Encoder):
        def __init__(self, corpus, start):
            super().__init__(corpus, start)
            self.words, self.width = corpus.words, 5
            self.table = torch.nn.Parameter(torch.zeros(len(corpus), 5))

        def forward(self, batch):
            return self.table[batch.rows]

        def vectors(self, rows):
            return self.table[rows].numpy()

    chosen = dict(override.split("=") for override in toy.source(words))
    run = dictemb.fit(chosen | {"model": "ae", "encoder": Rows, "evaluation": {"dev": "none"}}, tmp_path)
    assert (run.metrics.run.encoder, run.lexicon.vectors.shape) == ("Rows", (120, 5))
    assert run.lexicon.vectors.all()
    with pytest.raises(DictembError, match=r"never imports code.*components=\[Rows\]"):
        DictionaryModel.load_from_checkpoint(tmp_path / "checkpoints/best.ckpt")
    module = DictionaryModel.load_from_checkpoint(tmp_path / "checkpoints/best.ckpt", components=[Rows])
    assert np.array_equal(module.vectors(), run.lexicon.vectors)
    np.testing.assert_allclose(module([toy.NAMES[3]])[0], unit(run.lexicon.vectors[3]), atol=1e-6)


@pytest.mark.parametrize("model", ["cpae", "graph"])
def test_a_loaded_checkpoint_embeds_new_definitions(words, tmp_path, model):
    run = toy.fit(words, tmp_path, model=model)
    module = DictionaryModel.load_from_checkpoint(tmp_path / "checkpoints/best.ckpt")
    texts = [" ".join(toy.NAMES[start : start + 30 : toy.TOPICS]) for start in range(3)]
    vectors = module(texts).numpy()
    assert (unit(vectors) * unit(run.lexicon.embed(texts))).sum(1).min() > 0.98
    trainer = Trainer(logger=False, enable_progress_bar=False, accelerator="cpu")
    np.testing.assert_allclose(torch.cat(trainer.predict(module, DataLoader(texts, 2))), vectors, atol=1e-5)
    (own,) = trainer.predict(module, datamodule=run.datamodule)
    np.testing.assert_allclose(own, run.lexicon.vectors[: len(toy.NAMES)], atol=1e-5)


def test_a_run_takes_its_dictionary_from_a_dictemb_toml(tmp_path):
    rows = [f"{word};{toy.NAMES[at - 1]} {toy.NAMES[at - 2]} mi;x\n" for at, word in enumerate(toy.NAMES)]
    (tmp_path / "d.csv").write_text("".join(["it's ${a};b;definition\n", *rows]))
    (tmp_path / "dictemb.toml").write_text(
        'dictionary = "d.csv"\n[read]\nlanguage = "sw"\ncolumns = { word = "it\'s ${a}", definition = "b" }\n'
        '[build]\nmethod = "graph"\n'
    )
    run = dictemb.fit(["dictionary=file", f"dictionary.path={tmp_path}", *toy.QUICK], tmp_path / "run")
    assert (run.metrics.run.model, run.lexicon.about.language) == ("graph", "sw")
    assert run.lexicon.entry(toy.NAMES[2]).senses[0].definition == f"{toy.NAMES[1]} {toy.NAMES[0]} mi"


@pytest.mark.parametrize("model", ["cpae_p", "graph"])
def test_the_best_checkpoint_is_lightnings(tmp_path, model):
    run = toy.fit(words := toy.write_dictionary(tmp_path / "d.jsonl"), tmp_path, model=model)
    best, fitted = tmp_path / "checkpoints/best.ckpt", run.module
    assert np.array_equal(DictionaryModel.load_from_checkpoint(best).vectors(), run.lexicon.vectors)
    for parameter in fitted.parameters():
        parameter.data.zero_()
    parts = {"encoder": fitted.encoder, "heads": fitted.heads, "weights": fitted.weights}
    assert np.array_equal(DictionaryModel.load_from_checkpoint(best, **parts).vectors(), run.lexicon.vectors)
    toy.write_dictionary(words, seed=1)
    with pytest.raises(DictembError, match="other text"):
        DictionaryModel.load_from_checkpoint(best)


def test_callbacks_see_each_loss_and_dev_score(words, pairs, tmp_path):
    class Watch(Callback):
        def on_train_batch_end(self, trainer, *others):
            steps.append(float(trainer.callback_metrics["loss/tags"]))

        def on_train_epoch_end(self, trainer, module):
            epochs.append({key: float(value) for key, value in trainer.callback_metrics.items()})

    steps, epochs = [], []
    stop = EarlyStopping("dev", min_delta=1000, patience=1, mode="max")
    callbacks = [Watch(), stop, ModelCheckpoint(save_top_k=-1), LearningRateMonitor()]
    run = toy.fit(words, tmp_path, f"evaluation.pairs={pairs}", "structure=true", callbacks=callbacks)
    keys = ("dev", "topics", "loss/definition", "loss/consistency", "loss/examples", "loss/tags")
    for seen, recorded in zip(epochs, run.metrics.history, strict=True):
        assert [seen[key] for key in keys] == pytest.approx([recorded[key] for key in keys])
    assert np.mean(steps[: len(steps) // 2]) == pytest.approx(epochs[0]["loss/tags"])
    assert len(epochs) == len(list(tmp_path.rglob("epoch=*.ckpt"))) == 2


STOP = "pytorch_lightning.callbacks.EarlyStopping"


@pytest.mark.parametrize(
    "typed",
    [
        f"callbacks.stop={{_target_:{STOP},monitor:loss/definition,stopping_threshold:99}}",
        f"trainer.callbacks=[{{_target_:{STOP},monitor:loss/definition,stopping_threshold:99}}]",
    ],
)
def test_callbacks_from_the_config(words, tmp_path, typed):
    assert len(toy.fit(words, tmp_path, typed).metrics.history) == 1


def test_mistakes_are_raised_and_never_exit(words, tmp_path):
    with pytest.raises(DictembError, match="as a list"):
        dictemb.fit("model=cpae seed=1")
    with pytest.raises(DictembError, match="not the class"):
        toy.fit(words, tmp_path, callbacks=[Callback])
    with pytest.raises(DictembError, match="init_from"):
        dictemb.fit([f"resume={tmp_path}"], tmp_path / "other")
