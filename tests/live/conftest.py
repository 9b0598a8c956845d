import os
import socket

import pytest


def pytest_runtest_setup():
    if "LIVE_HOSTS" not in os.environ:
        pytest.skip("needs the real hosts, cut off from the network: run `tests/live/run FOLDER`")
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        pytest.exit("The hosts run only with loopback alone. Use tests/live/run.")
