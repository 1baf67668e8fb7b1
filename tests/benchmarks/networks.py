"""networks.py BUILD SHARED [predict]: the two published networks in libgiloop and in its peers, each by its best run.

With "predict", training is not timed.
"""

import itertools
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import onnxruntime
import torch
from measuring import CORES

BATCH, RUNS = 8, 3
HAS_BF16 = "avx512_bf16" in Path("/proc/cpuinfo").read_text()


def report(name: str, batch: int, step: Callable[[], object]) -> None:
    best = min(timeit.repeat(step, number=1, repeat=RUNS))
    print(f"{name}\tbatch {batch}\t{best / batch * 1e3:.1f} ms/patch", flush=True)


def time_pytorch(
    network: torch.nn.Module, inputs: tuple[torch.Tensor, ...], in_bf16: bool, trains: bool, name: str
) -> None:
    optimiser = torch.optim.Adam(network.parameters(), 1e-4)

    def predict() -> None:
        with torch.inference_mode(), torch.autocast("cpu", enabled=in_bf16):
            network.eval()(*inputs)

    def train() -> None:
        optimiser.zero_grad()
        with torch.autocast("cpu", enabled=in_bf16):
            loss = network.train()(*inputs).mean()
        loss.backward()
        optimiser.step()

    for step in (predict, train) if trains else (predict,):
        report(f"PyTorch {step.__name__}, {'bf16' if in_bf16 else 'fp32'}, {name}", len(inputs[0]), step)


def time_onnx_runtime(network: torch.nn.Module, inputs: tuple[torch.Tensor, ...]) -> None:
    names = [f"input{i}" for i in range(len(inputs))]
    with tempfile.NamedTemporaryFile(suffix=".onnx") as file:
        torch.onnx.export(network.eval(), inputs, file.name, input_names=names, dynamo=False)
        session = onnxruntime.InferenceSession(file.name)
    arrays = {name: tensor.contiguous().numpy() for name, tensor in zip(names, inputs, strict=True)}
    report("ONNX Runtime predict, fp32", len(inputs[0]), lambda: session.run(None, arrays))


def time_ours(program: str, trains: bool) -> None:
    for precision in "int8", "fp32", *["bf16"] * HAS_BF16:
        only_predicts = precision == "int8" or not trains
        subprocess.run([program, "auto", precision, str(CORES), *["predict"] * only_predicts], check=True)


def main(build: str, shared: str, trains: bool) -> None:
    sys.path.append(f"{shared}/tools")
    from paper_peer import GILoop
    from tad_peer import se_resnet

    torch.set_num_threads(CORES)
    precisions = [False, True] if HAS_BF16 else [False]
    print("SE-ResNet", flush=True)
    time_ours(f"{build}/tests/benchmarks/bench_tad", trains)
    for in_bf16, layout in itertools.product(precisions, (torch.contiguous_format, torch.channels_last)):
        crops = torch.rand(BATCH, 1, 60, 60).to(memory_format=layout)
        time_pytorch(se_resnet().to(memory_format=layout), (crops,), in_bf16, trains, str(layout))

    print("GILoop", flush=True)
    time_ours(f"{build}/tests/benchmarks/bench_paper", trains)
    network = GILoop().to(memory_format=torch.channels_last)
    for batch in 1, BATCH:
        patches = torch.rand(batch, 1, 64, 64), torch.rand(batch, 128, 400), torch.rand(batch, 128, 128) / 64
        time_onnx_runtime(network, patches)
        for in_bf16 in precisions:
            time_pytorch(network, patches, in_bf16, trains, str(torch.channels_last))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], "predict" not in sys.argv[3:])
