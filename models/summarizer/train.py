"""Train the summariser for a stretch: `python -m models.summarizer.train CORPUS RUN --minutes 60`."""

import math
import os
import random
import shutil
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import torch
from torch import distributed, nn

from gloss.summaries.inputs import SUMMARY
from gloss.summaries.spelling import Vocabulary
from models.summarizer.batches import batches, by_length, collate
from models.summarizer.examples import held_out_functions, parse_example, read_projects
from models.summarizer.lessons import Lessons, lesson_of
from models.summarizer.network import Batch, Network
from models.summarizer.storage import CHECKPOINT, load_checkpoint, network_of, save_checkpoint, save_vocabulary
from models.summarizer.variants import SHIPPED, Variant
from models.summarizer.warm_start import first_network, first_vocabulary

WARM_UP_STEPS = 40
SAVE_SECONDS = 300
TYPICAL_ANSWER_TOKENS = 20  # a fixed divisor, so that a batch of short answers does not count for more
# T5's tensors differ a hundredfold in size, so each learns in proportion to its own. These start at or near zero.
_SMALLEST_SCALES = {"roles": 30.0, "gate": 0.3, "pointer.matrix": 0.05}


@dataclass(frozen=True)
class Stretch:
    minutes: float = 60.0
    rates: tuple[float, float] = (4e-3, 0.0)
    batch: int = 16
    labelled: float = 0.65
    cpu_time: bool = False
    steps: float = math.inf  # ends it sooner than the minutes would


def _optimizer(network: Network) -> torch.optim.Optimizer:
    def scale(name: str, tensor: torch.Tensor) -> float:
        return max(tensor.detach().square().mean().sqrt().item(), _SMALLEST_SCALES.get(name, 0.05))

    groups = [{"params": [tensor], "scale": scale(name, tensor)} for name, tensor in network.named_parameters()]
    return torch.optim.AdamW(groups, betas=(0.9, 0.99), eps=1e-12, weight_decay=0.0, fused=True)


def _loss(network: nn.Module, batch: Batch, device: torch.device) -> torch.Tensor:
    with torch.autocast(device.type, torch.bfloat16):
        losses: torch.Tensor = network(Batch(*(tensor.to(device) for tensor in batch)))
    return losses.sum()


@torch.no_grad()
def validation_losses(
    network: Network, vocabulary: Vocabulary, corpus: Path, variant: Variant, device: torch.device
) -> str:
    examples = held_out_functions(corpus, "valid", 30)
    report = []
    for label, memory in (("alone", False), ("with memory", True)):
        lessons = [
            lesson_of(vocabulary, each, *variant.notes(each, memory), {SUMMARY: each.summary}) for each in examples
        ]
        groups = [collate(group) for group in by_length([lesson for lesson in lessons if lesson.written], 16)]
        total = sum(_loss(network, batch, device).item() for batch in groups)
        report.append(f"{total / sum(int(batch.wanted.count_nonzero()) for batch in groups):.3f} {label}")
    return ", ".join(report)


def _start(corpus: Path, run: Path, start: Path | None, variant: Variant) -> None:
    """Give a new run its first checkpoint, and a vocabulary if it has none."""
    run.mkdir(parents=True, exist_ok=True)
    if start:
        shutil.copy(start / "vocabulary.json", run)
        save_checkpoint(load_checkpoint(start, dither=True), run)
        return
    if not (run / "vocabulary.json").exists():
        projects = read_projects(corpus, "train")
        sample = (line for lines in projects for line in random.Random(0).sample(lines, min(len(lines), 500)))
        save_vocabulary(first_vocabulary(map(parse_example, sample)), run)
    save_checkpoint({"step": 0, "network": first_network(Vocabulary.load(run).pieces, variant).state_dict()}, run)


def train(corpus: Path, run: Path, stretch: Stretch, variant: Variant = SHIPPED, start: Path | None = None) -> None:
    torch.manual_seed(0)
    device = torch.device(f"cuda:{os.environ.get('LOCAL_RANK', 0)}" if torch.cuda.is_available() else "cpu")
    shared, rank = distributed.is_torchelastic_launched(), int(os.environ.get("RANK", 0))
    if rank == 0 and not (run / CHECKPOINT).exists():
        _start(corpus, run, start, variant)
    if shared:
        distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
        distributed.all_reduce(torch.zeros(1, device=device))  # waits for the first checkpoint
    checkpoint: dict[str, Any] = load_checkpoint(run)
    vocabulary, network = Vocabulary.load(run), network_of(checkpoint.pop("network")).to(device)
    optimizer = _optimizer(network)
    warm_up = min(WARM_UP_STEPS, stretch.steps / 10)
    if "optimizer" in checkpoint:
        optimizer.load_state_dict(checkpoint.pop("optimizer"))
        warm_up = 1
    trained = nn.parallel.DistributedDataParallel(network) if shared else network
    drawn = batches(Lessons(corpus, vocabulary, variant, stretch.labelled), stretch.batch, rank, checkpoint["step"])
    clock = time.process_time if stretch.cpu_time else time.monotonic
    began, saved, losses, progress = clock(), time.monotonic(), [], torch.zeros(1, device=device)
    for step, examples in enumerate(drawn, checkpoint["step"] + 1):
        rate = stretch.rates[0] + (stretch.rates[1] - stretch.rates[0]) * progress.item()
        for group in optimizer.param_groups:
            group["lr"] = rate * group["scale"] * min(1.0, (step - checkpoint["step"]) / warm_up)
        loss = _loss(trained, examples, device)
        torch.autograd.backward(loss / (stretch.batch * TYPICAL_ANSWER_TOKENS))
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item() / int(examples.wanted.count_nonzero()))
        progress.fill_(max((clock() - began) / (60 * stretch.minutes), (step - checkpoint["step"]) / stretch.steps))
        if shared:  # every process must use one rate and stop at one step
            distributed.broadcast(progress, 0)
        done = progress.item() >= 1
        if rank == 0 and (done or step % 50 == 0):
            click.echo(f"step {step}, {(clock() - began) / 60:.1f} min: loss {sum(losses) / len(losses):.3f}")
            losses.clear()
        if rank == 0 and (done or time.monotonic() - saved > SAVE_SECONDS):
            save_checkpoint({"step": step, "network": network.state_dict(), "optimizer": optimizer.state_dict()}, run)
            saved = time.monotonic()
        if done:
            break
    if shared:
        distributed.destroy_process_group()
    if rank == 0:
        click.echo(f"validation loss: {validation_losses(network, vocabulary, corpus, variant, device)}")


@click.command(context_settings={"show_default": True})
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("run", type=click.Path(file_okay=False, path_type=Path))
@click.option("--start", type=click.Path(exists=True, path_type=Path), help="Weights to start from, in place of T5's.")
@click.option("--fourier-layers", default=0, help="For a new run from T5.")
@click.option("--minutes", default=Stretch.minutes, help="The length of this stretch.")
@click.option("--rates", nargs=2, default=Stretch.rates, type=float, help="The learning rate at the start and the end.")
@click.option("--batch", default=Stretch.batch, help="Examples a step, for each process.")
@click.option("--labelled", default=Stretch.labelled, help="The share of examples that are model-labelled.")
@click.option("--cpu-time", is_flag=True, help="Count the minutes in CPU time, to compare trials on a busy machine.")
def main(corpus: Path, run: Path, start: Path | None, fourier_layers: int, **stretch: Any) -> None:
    """Train on CORPUS and keep a checkpoint in RUN. If RUN has one already, go on from it."""
    train(corpus, run, Stretch(**stretch), Variant(fourier_layers), start)


if __name__ == "__main__":
    main()
