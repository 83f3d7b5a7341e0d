"""A model on disk: the shipped folder, with int8 weights, and a run's folder, with a checkpoint."""

import json
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save
from torch import Tensor

from models.summarizer.network import ENCODER_LAYERS, Network
from models.summarizer.variants import Variant

CHECKPOINT = "checkpoint.pt"
WEIGHTS = "weights.safetensors"
LARGEST_WEIGHT = 64  # CPUs without VNNI add two products in 16 bits, which larger weights overflow


def save_vocabulary(pieces: list[tuple[str, float]], folder: Path) -> None:
    (folder / "vocabulary.json").write_text(json.dumps(pieces, ensure_ascii=False), encoding="utf-8")


def save_checkpoint(checkpoint: dict[str, Any], folder: Path) -> None:
    partial = folder / f"{CHECKPOINT}.partial"
    torch.save(checkpoint, partial)
    partial.replace(folder / CHECKPOINT)


def save_weights(network: Network, step: int, folder: Path) -> None:
    """Store each matrix as int8, with a scale for each output."""
    stored = {"step": torch.tensor(step)}
    for name, tensor in network.state_dict().items():
        if name.endswith(".matrix"):
            scale = tensor.abs().amax(0).clamp(min=1e-12) / LARGEST_WEIGHT
            stored |= {f"{name}.int8": (tensor / scale).round().to(torch.int8).contiguous(), f"{name}.scale": scale}
        else:
            stored[name] = tensor.contiguous()
    (folder / WEIGHTS).write_bytes(save(stored))


def load_checkpoint(folder: Path, dither: bool = False) -> dict[str, Any]:
    """Return a run's checkpoint or, from shipped weights, one that has no optimizer state.

    Training needs `dither`, which puts each weight anywhere among the values that round to it. From the exact middle,
    the small changes of a short run would all be rounded away on export.
    """
    if (folder / CHECKPOINT).exists():
        return dict(torch.load(folder / CHECKPOINT, map_location="cpu"))
    state = load_file(folder / WEIGHTS)
    for name in [name.removesuffix(".int8") for name in state if name.endswith(".int8")]:
        steps = state.pop(f"{name}.int8").float()
        state[name] = (steps + dither * (torch.rand_like(steps) - 0.5)) * state.pop(f"{name}.scale")
    return {"step": int(state.pop("step")), "network": state}


def network_of(state: dict[str, Tensor]) -> Network:
    fourier_layers = sum(f"encoder.{index}.mix.project.matrix" not in state for index in range(ENCODER_LAYERS))
    stages = sum(f"syntax.{stage}.own.matrix" in state for stage in ("within", "between"))
    network = Network(state["words.matrix"].shape[1], Variant(fourier_layers, stages, "pointer.matrix" in state))
    network.load_state_dict(state)
    return network
