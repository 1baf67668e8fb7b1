"""neighbours.py MODULE...: imported in that order, giloop and the others each work before and after the rest."""

import importlib
import sys

modules = {name: importlib.import_module(name) for name in sys.argv[1:]}
giloop, np, h5py, cooler, torch = (modules[name] for name in ["giloop", "numpy", "h5py", "cooler", "torch"])
threads = torch.get_num_threads()


def use_others():
    assert (np.ones((300, 300)) @ np.ones((300, 300)) == 300).all()
    assert (torch.nn.functional.conv2d(torch.ones(4, 16, 64, 64), torch.ones(16, 16, 3, 3)) == 144).all()
    assert torch.get_num_threads() == threads
    assert cooler.Cooler("map.cool").matrix(balance=False)[0, 0].item() == 1200


def use_giloop():
    with h5py.File("map.cool") as still_open:
        for backend in "onednn", "openblas":
            found = giloop.loops(cooler.Cooler(still_open), motifs="motifs.bed", backend=backend)
            assert found[["start1", "start2"]].to_numpy().tolist() == [[1_000_000, 1_300_000]], found


for use in ([use_giloop, use_others] if sys.argv[1] == "giloop" else [use_others, use_giloop]) * 2:
    use()
