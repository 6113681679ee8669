"""Fit game/formats/screenshot/networks.npz to random skins, drawn here and degraded.

    python tools/screenshots/fit_networks.py FOLDER

No screenshot goes into it. It needs PyTorch. Each stage is kept in FOLDER, and is not repeated.
"""

import pickle
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import torch
from scenes import NO_GLYPH, UNKNOWN, scene
from torch import nn
from torch.nn import functional

from mines.game.formats.screenshot import networks
from mines.game.formats.screenshot.cells import measure
from mines.game.formats.screenshot.networks import BLANK, BLOCKS, CONVOLUTIONS, GLYPHS, JUNK, ROLES
from mines.game.storage import writing

PARTS = 24  # of the drawings
BATCHES_A_PART = 130  # each of about `CELLS_A_BATCH` cells, in scenes of one size
CELLS_A_BATCH = 1100
SHEETS_A_PART = 800  # of 5x5 glyphs
GLYPH_STEPS, ROLE_STEPS = 10_000, 16_000
SIDES = [7, 8, 9, 10, 11, 12, 12, 13, 14, 15, 16, 18, 22, 30]
STORED = 100  # inputs are kept as bytes, at this scale


def drawn(seeds: range, rows: int, cols: int, is_game: bool) -> dict:
    scenes = [scene(seed, rows, cols, is_game) for seed in seeds]
    cells = [measure(one.pixels) for one in scenes]
    batch = {
        name: np.stack([getattr(one, name) for one in scenes]) for name in scenes[0]._fields[1:]
    }
    return batch | {
        "looks": np.stack([networks.looks_of(one.face, one.rim) for one in cells]),
        "inked": np.stack([one.inked for one in cells]).reshape(-1, rows, cols),
        "ground": np.stack([(one.ground * STORED).round().astype("i1") for one in cells]),
        "views": np.concatenate([(one.views * STORED).round().astype("i1") for one in cells]),
    }


def draw_part(part: int) -> tuple[dict, list[dict]]:
    random, first = Random(part), part * 10**6
    games = []
    for number in range(1, BATCHES_A_PART + 1):
        rows, cols = random.choices(SIDES, k=2)
        seeds = range(first + 1000 * number, first + 1000 * number + CELLS_A_BATCH // (rows * cols))
        games.append(drawn(seeds, rows, cols, is_game=True))
    return drawn(range(first, first + SHEETS_A_PART), 5, 5, is_game=False), games


class GlyphNetwork(nn.ModuleDict):
    """As `networks.name_glyphs`."""

    def __init__(self) -> None:
        widths = 4, 24, 32, 64
        layers = {
            f"convolution{at}": nn.Conv2d(widths[at], widths[at + 1], size, stride)
            for at, (size, stride) in enumerate(CONVOLUTIONS)
        }
        super().__init__(
            layers | {"shape": nn.Linear(576, 128), "glyph": nn.Linear(128, GLYPHS + 1)}
        )

    def forward(self, views: np.ndarray) -> torch.Tensor:
        values = torch.from_numpy(views).permute(0, 3, 1, 2) / STORED
        for at in range(len(CONVOLUTIONS)):
            values = self[f"convolution{at}"](values).relu_()
        return self["glyph"](self["shape"](values.permute(0, 2, 3, 1).flatten(1)).relu_())


class RoleNetwork(nn.ModuleDict):
    """As `networks.name_roles`, for several scenes at once."""

    def __init__(self, inputs: int) -> None:
        layers = {"ground": nn.Linear(inputs, 96), "state": nn.Linear(96, 64)}
        for block in range(BLOCKS):
            layers[f"say{block}"] = nn.Linear(64, 24)
            layers[f"hear{block}"] = nn.Linear(13 * 24, 80)
            layers[f"learn{block}"] = nn.Linear(80, 64)
        super().__init__(layers | {"role": nn.Linear(64, ROLES + 1)})

    def forward(self, inputs: torch.Tensor, looks: torch.Tensor) -> torch.Tensor:
        normal = partial(functional.rms_norm, normalized_shape=[64], eps=1e-3)
        state = self["state"](self["ground"](inputs).relu_())
        likeness = torch.exp(-(torch.cdist(looks, looks) ** 2).clamp(max=30))
        likeness /= likeness.sum(2, keepdim=True) + 1
        for block in range(BLOCKS):
            said, hear = self[f"say{block}"](normal(state)), self[f"hear{block}"]
            around, *others = hear.weight.split([9 * 24, 24, 24, 24, 24], 1)
            around = around.reshape(-1, 3, 3, 24).permute(0, 3, 1, 2)
            heard = functional.conv2d(said.permute(0, 3, 1, 2), around, hear.bias, padding=1)
            alike = (likeness @ said.flatten(1, 2)).view(said.shape)
            sources = [alike, *(said.mean(axes, keepdim=True) for axes in (1, 2, (1, 2)))]
            alike, cols, rows, whole = map(functional.linear, sources, others)
            heard = heard.permute(0, 2, 3, 1) + alike + (cols + whole) + rows
            state = state + self[f"learn{block}"](heard.relu_())
        return self["role"](normal(state))


def orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    """With its singular values brought near 1, by a Newton-Schulz iteration."""
    if len(matrix) > matrix.shape[1]:
        return orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-9)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix


def train(network: nn.Module, loss_of_a_batch: Callable, steps: int) -> nn.Module:
    """Muon for the inner matrices, which takes far fewer steps, and Adam for the rest."""
    matrices = [weights for weights in network.parameters() if weights.ndim > 1][:-1]
    rest = [weights for weights in network.parameters() if all(weights is not m for m in matrices)]
    adam, speeds = torch.optim.Adam(rest), [torch.zeros_like(matrix) for matrix in matrices]
    losses = []
    for step in range(1, steps + 1):
        rate = 0.004 * min(step / 100, 1.01 - step / steps)
        network.zero_grad()
        (loss := loss_of_a_batch()).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        adam.param_groups[0]["lr"] = rate
        adam.step()
        with torch.no_grad():
            for matrix, speed in zip(matrices, speeds, strict=True):
                push = matrix.grad.lerp(speed.lerp_(matrix.grad, 0.08), 0.92).flatten(1)
                push = orthogonal(push).reshape(matrix.shape) * 0.2 * max(push.shape) ** 0.5
                matrix.mul_(1 - 0.1 * rate).sub_(push, alpha=rate)
        losses.append(loss.item())
        if step % 500 == 0:
            print(f"step {step} of {steps}: loss {np.mean(losses[-500:]):.4f}", flush=True)
    return network


def loss_of(scores: torch.Tensor, truth: np.ndarray, covered: np.ndarray) -> torch.Tensor:
    logs, wanted = scores[:, :-1].log_softmax(1), torch.from_numpy(truth.ravel()).long()
    losses = -logs.gather(1, wanted.clamp(min=0)[:, None])[:, 0]
    if (truth == NO_GLYPH).any():
        losses = torch.where(wanted == NO_GLYPH, -logs[:, [BLANK, JUNK]].logsumexp(1), losses)
    cover = torch.from_numpy(covered.ravel()).float()
    return losses.mean() + functional.binary_cross_entropy_with_logits(scores[:, -1], cover) / 2


def fit_glyphs(batches: list[dict]) -> dict:
    random = np.random.default_rng(0)
    views = np.concatenate([batch["views"] for batch in batches])
    truth, covered = (
        np.concatenate([batch[name][batch["inked"]] for batch in batches])
        for name in ("glyphs", "covered")
    )
    # A game repeats its few glyphs, so each of those is drawn less often than one of a sheet.
    odds = np.concatenate(
        [np.full(len(b["views"]), 1 if b["glyphs"].shape[1] == 5 else 0.2) for b in batches]
    ) * (truth != UNKNOWN)
    picks = iter(random.choice(len(odds), (GLYPH_STEPS, 160), p=odds / odds.sum()))
    network = GlyphNetwork().to(memory_format=torch.channels_last)

    def loss() -> torch.Tensor:
        batch = next(picks)
        shown = views[batch]
        if random.random() < 0.3:  # in the opposite colours
            shown[..., :3] *= -1
        return loss_of(network(shown), truth[batch], covered[batch])

    return train(network, loss, GLYPH_STEPS).state_dict()


@torch.no_grad()
def role_inputs(games: list[dict], glyph_weights: dict) -> list[np.ndarray]:
    network = GlyphNetwork().to(memory_format=torch.channels_last)
    network.load_state_dict(glyph_weights)
    inputs = []
    for batch in games:
        glyphs = np.zeros((*batch["inked"].shape, GLYPHS + 1), np.float32)
        glyphs[..., BLANK] = 1
        views = batch["views"]  # padded to one size, since each new size is slow
        views = np.pad(views, [(0, 64 - len(views) % 64), (0, 0), (0, 0), (0, 0)])
        scores = torch.cat([network(part) for part in np.split(views, len(views) // 64)])
        chances = torch.cat([scores[:, :-1].softmax(1), scores[:, -1:].sigmoid()], 1)
        glyphs[batch["inked"]] = chances[: len(batch["views"])].numpy()
        glyphs = glyphs.reshape(len(glyphs), -1, GLYPHS + 1)
        relations = list(map(networks.relations, batch["looks"], glyphs, batch["missing"]))
        inputs.append(np.concatenate([glyphs, relations], axis=2).astype(np.float16))
    return inputs


def turned_inputs(count: int) -> torch.Tensor:
    """The order of a cell's inputs if the picture is mirrored in its diagonal."""
    order = np.arange(count)
    order[:400] = order[:400].reshape(4, 10, 10)[[0, 1, 3, 2]].swapaxes(1, 2).ravel()
    for first in 400 + GLYPHS + 1, count - 4:  # the neighbours, and what the picture lacks
        order[first : first + 4] = np.roll(order[first : first + 4], 2)
    return torch.from_numpy(order)


def fit_roles(games: list[dict], inputs: list[np.ndarray]) -> dict:
    random = Random(0)
    turned = turned_inputs(games[0]["ground"].shape[2] + inputs[0].shape[2])
    network = RoleNetwork(len(turned))
    order = [
        at
        for _ in range(ROLE_STEPS // len(games) + 1)
        for at in random.sample(range(len(games)), len(games))
    ]

    def loss() -> torch.Tensor:
        batch = games[at := order.pop()]
        shown = torch.cat(
            [torch.from_numpy(batch["ground"]) / STORED, torch.from_numpy(inputs[at])], 2
        )
        shown = shown.view(*batch["roles"].shape, -1)
        looks = torch.from_numpy(batch["looks"]).view(*batch["roles"].shape, -1)
        if is_turned := random.random() < 0.4:
            shown, looks = shown.transpose(1, 2)[..., turned], looks.transpose(1, 2)
        scores = network(shown, looks.flatten(1, 2))
        scores = scores.transpose(1, 2) if is_turned else scores
        return loss_of(scores.flatten(0, 2), batch["roles"], batch["covered"])

    return train(network, loss, ROLE_STEPS).state_dict()


def matrices(weights: dict) -> dict[str, np.ndarray]:
    """Each layer as `networks._layer` takes it."""
    layers = {}
    for name in (key.removesuffix(".bias") for key in weights if key.endswith(".bias")):
        matrix = weights[f"{name}.weight"].movedim(1, -1).flatten(1).T
        layers[name] = torch.vstack([matrix, weights[f"{name}.bias"]]).numpy().astype(np.float16)
    return layers


def main(folder: Path) -> None:
    def kept(name: str, make: Callable, *arguments: object):
        if (path := folder / name).exists():
            return pickle.loads(path.read_bytes())
        torch.manual_seed(0)
        made = make(*arguments)
        with writing(path, force=False) as file:
            pickle.dump(made, file)
        print(name, "is done", flush=True)
        return made

    folder.mkdir(exist_ok=True)
    torch.set_flush_denormal(True)
    parts = [kept(f"part{part}", draw_part, part) for part in range(PARTS)]
    games = [batch for _, batches in parts for batch in batches]
    glyphs = kept("glyphs", fit_glyphs, [sheets for sheets, _ in parts] + games)
    roles = kept("roles", fit_roles, games, kept("inputs", role_inputs, games, glyphs))
    target = Path(networks.__file__).with_name("networks.npz")
    np.savez_compressed(target, **matrices(glyphs | roles), version=networks.VERSION)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
