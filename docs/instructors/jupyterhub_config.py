"""JupyterHub for an antsim class on one Linux machine. jupyterhub.md says how to use it."""

import os
import subprocess
import sys

from antsim.classroom.jupyter import EDITOR_DEFAULTS

c = get_config()  # noqa: F821 (JupyterHub provides it)

# antsim is installed in the hub's own environment. This finds it, and the hub's proxy.
os.environ["PATH"] = f"{sys.prefix}/bin:/usr/local/bin:/usr/bin:/bin"

# Passwords must not cross a network unencrypted, so put a web server with HTTPS in front.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# Members of this group log in with their system password. Each server runs as its own user.
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {"antsim"}
c.JupyterHub.spawner_class = "localprocess"

# This runs as the student. If fetching fails, as on a full disk, they still get a server.
START_SERVER = """
chmod go-rwx "$HOME" || exit
antsim fetch "$HOME/my-labs"
cd "$HOME/my-labs"
exec jupyterhub-singleuser "$@"
"""
c.Spawner.cmd = ["sh", "-c", START_SERVER, "sh"]
c.Spawner.notebook_dir = "~/my-labs"
c.Spawner.default_url = "/lab"
c.Spawner.http_timeout = 180  # seconds, since a whole class logs in at once

# Old settings or widget extensions in a student's home must not hide the ones installed here.
c.Spawner.disable_user_config = True
c.Spawner.environment = {"JUPYTER_PREFER_ENV_PATH": "1"}
# Errors name a line, so the editor numbers its lines, unless a student switches that off.
c.Spawner.environment["JUPYTER_CONFIG_PATH"] = str(EDITOR_DEFAULTS)
c.Spawner.args = [
    # The only kernel on offer is the one that has antsim.
    "--ServerApp.kernel_spec_manager_class=antsim.classroom.jupyter.OwnKernelOnly",
    # Without encryption, any user of the machine could listen to a kernel.
    "--MappingKernelManager.transport_encryption=required",
    # Voilà, which comes with antsim, would serve a student's pictures to anyone, with no login.
    "--VoilaConfiguration.file_denylist=.*",
    # An idle kernel whose notebook is closed gives its memory back after this many seconds.
    "--MappingKernelManager.cull_idle_timeout=3600",
    # A login shell would reset the PATH, and JupyterLab's terminal would not find `antsim`.
    "--ServerApp.terminado_settings={'shell_command': ['bash']}",
    "--LabApp.extension_manager=readonly",
]

# The doctor compiles the engine into a cache that every user can read, and logs any fault.
subprocess.run(
    ["antsim", "doctor"],
    env=os.environ | {"ANTSIM_CACHE": f"{sys.prefix}/share/antsim"},
    umask=0o022,
)
