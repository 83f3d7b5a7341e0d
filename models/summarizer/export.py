"""Write a run as the files that Gloss loads: `python -m models.summarizer.export RUN WEIGHTS`.

The weights are stored once. The int8 graphs for the CPU and the fp16 graphs for CUDA all point into that one file.
"""

import io
import json
import shutil
import warnings
from collections.abc import Iterator
from pathlib import Path

import click
import onnx
import torch
from onnx import NodeProto, TensorProto, helper
from torch import Tensor, nn

from gloss.cache import digest
from gloss.resources import weights
from gloss.summaries.inputs import INPUT_FORMAT
from models.summarizer.layers import HEAD_WIDTH, HEADS, blocked_unless
from models.summarizer.network import DECODER_LAYERS, Network
from models.summarizer.storage import WEIGHTS, load_checkpoint, network_of, save_weights

_TYPES = {"I8": TensorProto.INT8, "F32": TensorProto.FLOAT}
_ENCODED = ["states", *(f"{kind}{layer}" for layer in range(DECODER_LAYERS) for kind in ("keys", "values"))]
_PAST = [f"past{layer}" for layer in range(DECODER_LAYERS)]
FP16_HEADROOM = 16.0  # T5's feed-forward outputs come near fp16's largest number


class Encoder(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, tokens: Tensor, roles: Tensor, tree: Tensor) -> list[Tensor]:
        return self.network.encode(tokens, roles, tree)


class Decoder(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, written: Tensor, tokens: Tensor, *rest: Tensor) -> list[Tensor]:
        encoded, past = list(rest[: len(_ENCODED)]), list(rest[len(_ENCODED) :])
        keys = torch.arange(past[0].shape[2] + written.shape[1])
        queries = keys[past[0].shape[2] :]
        bias = self.network.decoder_distances(queries, keys) + blocked_unless(keys[None] <= queries[:, None])
        states, present = self.network.decode(written, bias, encoded, None, past)
        generated, copied = self.network.choose(states, encoded[0], tokens)
        return [generated.scatter_add(2, tokens[:, None].expand_as(copied), copied), *present]


def _trace(module: nn.Module, inputs: dict[str, Tensor], outputs: list[str]) -> onnx.ModelProto:
    axes = {name: {tensor.dim() // 4 + 1: f"{name}_length"} for name, tensor in inputs.items()}
    buffer = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module,
            tuple(inputs.values()),
            buffer,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=18,
            do_constant_folding=False,  # keeps each weight under its own name
            keep_initializers_as_inputs=True,  # and apart from any that is equal to it
            dynamo=False,
        )
    model = onnx.load_from_string(buffer.getvalue())
    # Tracing lists the weights as inputs, and drops an input that an ablation does not read.
    read = {each.name: each for each in model.graph.input}
    unread = {name: helper.np_dtype_to_tensor_dtype(tensor.numpy().dtype) for name, tensor in inputs.items()}
    listed = [read.get(name) or helper.make_tensor_value_info(name, kind, None) for name, kind in unread.items()]
    model.graph.ClearField("input")
    model.graph.input.extend(listed)
    return model


def _on_stored_matrices(nodes: list[NodeProto], fp16: bool) -> Iterator[NodeProto]:
    """Rewrite each use of a matrix to read its int8 values and scales."""
    node_of = helper.make_node
    tables = {node.output[0]: node.input[0] for node in nodes if node.op_type == "Transpose"}
    yield node_of("Constant", [], ["headroom"], value_float=FP16_HEADROOM)
    yield node_of("Constant", [], ["last"], value_ints=[-1])
    for node in nodes:
        out, matrix = node.output[0], node.input[-1] if node.input else ""
        if node.op_type == "Gather" and (table := tables.get(node.input[0], "")).endswith(".matrix"):
            yield node_of("Transpose", [f"{table}.int8"], [f"{out}/rows"])
            yield node_of("Gather", [f"{out}/rows", node.input[1]], [f"{out}/int8"])
            yield node_of("Cast", [f"{out}/int8"], [f"{out}/float"], to=TensorProto.FLOAT)
            yield node_of("Gather", [f"{table}.scale", node.input[1]], [f"{out}/scale"])
            yield node_of("Unsqueeze", [f"{out}/scale", "last"], [f"{out}/scales"])
            yield node_of("Mul", [f"{out}/float", f"{out}/scales"], [out])
        elif not matrix.endswith(".matrix"):
            yield node
        elif node.op_type == "MatMul" and fp16:  # the first four are folded away when the graph is loaded
            yield node_of("Cast", [f"{matrix}.int8"], [f"{out}/float"], to=TensorProto.FLOAT)
            yield node_of("Div", [f"{matrix}.scale", "headroom"], [f"{out}/scale"])
            yield node_of("Mul", [f"{out}/float", f"{out}/scale"], [f"{out}/scaled"])
            yield node_of("Cast", [f"{out}/scaled"], [f"{out}/right"], to=TensorProto.FLOAT16)
            yield node_of("Cast", [node.input[0]], [f"{out}/left"], to=TensorProto.FLOAT16)
            yield node_of("MatMul", [f"{out}/left", f"{out}/right"], [f"{out}/half"])
            yield node_of("Cast", [f"{out}/half"], [f"{out}/small"], to=TensorProto.FLOAT)
            yield node_of("Mul", [f"{out}/small", "headroom"], [out])
        elif node.op_type == "MatMul":
            inputs = [node.input[0], f"{matrix}.int8", f"{matrix}.scale"]
            yield node_of("DynamicQuantizeMatMul", inputs, [out], domain="com.microsoft")


def _stored_tensors(data: bytes) -> Iterator[TensorProto]:
    """Describe each tensor of a safetensors file as ONNX external data."""
    start = 8 + int.from_bytes(data[:8], "little")
    for name, entry in json.loads(data[8:start]).items():
        if entry.get("dtype") in _TYPES:
            tensor = TensorProto(name=f"network.{name}", data_type=_TYPES[entry["dtype"]], dims=entry["shape"])
            tensor.data_location = TensorProto.EXTERNAL
            begin, end = entry["data_offsets"]
            for key, value in (("location", WEIGHTS), ("offset", start + begin), ("length", end - begin)):
                tensor.external_data.add(key=key, value=str(value))
            yield tensor


@torch.no_grad()
def export(run: Path, folder: Path) -> None:
    checkpoint = load_checkpoint(run)
    network = network_of(checkpoint["network"])
    folder.mkdir(parents=True, exist_ok=True)
    if not folder.samefile(run):
        shutil.copy(run / "vocabulary.json", folder)
    save_weights(network, checkpoint["step"], folder)
    if not (folder / "calibration.json").exists():  # the shipped one stands in until this model is calibrated
        shutil.copy(weights("summarizer") / "calibration.json", folder)
    data = (folder / WEIGHTS).read_bytes()
    tokens = torch.ones(1, 9, dtype=torch.long)
    source = {"tokens": tokens, "roles": tokens * 0, "tree": torch.zeros(1, 5, 3, dtype=torch.long)}
    step = {"written": tokens[:, :2], "tokens": tokens, **dict(zip(_ENCODED, network.encode(**source), strict=True))}
    step |= {name: torch.zeros(1, 2 * HEADS, 3, HEAD_WIDTH) for name in _PAST}
    graphs = {
        "encoder": _trace(Encoder(network), source, _ENCODED),
        "decoder": _trace(Decoder(network), step, ["chances", *(f"{name}_after" for name in _PAST)]),
    }
    for name, model in graphs.items():
        model.doc_string, model.model_version = digest(data), INPUT_FORMAT
        model.opset_import.add(domain="com.microsoft", version=1)
        traced = list(model.graph.node)
        for suffix, fp16 in ((".onnx", False), (".fp16.onnx", True)):
            nodes = list(_on_stored_matrices(traced, fp16))
            used = {each for node in nodes for each in node.input}
            model.graph.ClearField("node")
            model.graph.ClearField("initializer")
            model.graph.node.extend(nodes)
            model.graph.initializer.extend(tensor for tensor in _stored_tensors(data) if tensor.name in used)
            (folder / f"{name}{suffix}").write_bytes(model.SerializeToString())


@click.command()
@click.argument("run", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def main(run: Path, folder: Path) -> None:
    """Export the checkpoint in RUN to FOLDER. Calibrate it next."""
    export(run, folder)


if __name__ == "__main__":
    main()
