"""Finds loops or domains, or fine-tunes the loop model, through the package giloop."""

import argparse
import sys
import time

import giloop

COLUMNS = {
    "loops": ["chrom", "start1", "end1", "start2", "end2", "score"],
    "domains": ["chrom", "start", "end", "level", "score"],
}


class ProgressLines:
    """Prints at most one line a second."""

    due = 0.0

    def __call__(self, stage: str, done: int, total: int) -> None:
        if total and time.monotonic() >= self.due:
            self.due = time.monotonic() + 1
            print(f"{stage}: {100 * done // total}%", file=sys.stderr)


def print_epoch(epoch: giloop.Epoch) -> None:
    print(f"epoch {epoch.number}: loss {epoch.loss:.6g}", flush=True)


def option(word: str) -> tuple[str, str]:
    name, value = word.split("=", 1)
    return name, value


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, files in {"loops": ["map"], "domains": ["map"], "train": ["map", "labels", "output"]}.items():
        command = commands.add_parser(name)
        for file in files:
            command.add_argument(file)
        command.add_argument("options", nargs="*", type=option, metavar="OPTION=VALUE", default=[])
    return parser.parse_args()


def run(arguments: argparse.Namespace) -> None:
    options = dict(arguments.options)
    context = giloop.Context(on_progress=ProgressLines(), on_log=lambda line: print(line, file=sys.stderr))
    if arguments.command == "train":
        context.fine_tune(arguments.map, arguments.labels, print_epoch, **options).save(arguments.output)
        return
    table = (
        context.loops(arguments.map, **options)
        if arguments.command == "loops"
        else context.domains(arguments.map, **options)
    )
    table.rename(columns={"chrom1": "chrom"})[COLUMNS[arguments.command]].to_csv(sys.stdout, sep="\t", index=False)
    sys.stdout.flush()


def main() -> int:
    try:
        run(parse_arguments())
    except KeyboardInterrupt:
        print("cancelled", file=sys.stderr)
        return 130
    except (giloop.Error, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
