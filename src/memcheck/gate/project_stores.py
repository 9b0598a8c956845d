"""A project's stores that have a host's own form, also where git ignores them or there is no git."""

from pathlib import Path

from memcheck.gate.config import policy_near
from memcheck.gate.engine import tree_of
from memcheck.git.working_tree import working_tree
from memcheck.host_paths.settings import folders_in
from memcheck.rules.policy import Policy
from memcheck.store.hosts import HOST_BY_ID, HOSTS, Host, host_by_path
from memcheck.store.locate import locate, policy_folder


def named_hosts(folder: Path, policy: Policy) -> dict[Path, str]:
    """Return the id of the host that a setting gives each folder in or under this one."""
    above = policy_folder(folder) or folder
    named = {above / root: name for root, name in policy.hosts.items()}
    return {path: name for path, name in named.items() if path.is_relative_to(folder)}


def unwalked_stores(project: Path) -> dict[Path, Host]:
    """Return the folders that a setting gives a host, and those at the top that are named for one."""
    if project == Path.home().resolve():  # There, they are the hosts' own, for all projects.
        return {}
    named = named_hosts(project, policy_near(project))
    found = {folder: HOST_BY_ID[name] for folder, name in named.items()}
    names = (sign.folder for host in HOSTS for sign in host.signs if sign.names_its_host)
    for name in dict.fromkeys(names):
        for folder in folders_in(project, name):
            if host := host_by_path(folder.as_posix()):
                found.setdefault(folder, host)
    return {
        folder: host
        for folder, host in found.items()
        if folder.is_dir() and folder.resolve().is_relative_to(project)
    }


def other_hosts_store(project: Path) -> Path | None:
    """Return the project's store of another form than topics, the best one to add to first."""
    found = {folder: host for folder, host in unwalked_stores(project).items() if host.adds_to}
    if working_tree(project) == project != Path.home().resolve():
        stores = tree_of(locate(project), policy_near(project)).stores
        found |= {project / store.root: store.host for store in stores if store.host.roles}
    return min(found, key=lambda it: (not found[it].adds_to, len(it.parts)), default=None)
