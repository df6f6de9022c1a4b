package dev.sepia.cli.server;

import dev.sepia.cli.shell.Action;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Shell;
import dev.sepia.worker.WorkerApplication;
import picocli.CommandLine.Command;

@Command(
        name = "worker",
        description = {
            "Run a worker, which fetches Sources and runs OpenTofu.",
            "Needs the server's settings, and a SEPIA_WORKER_DIRECTORY that lasts across restarts."
        })
public final class WorkerCommand implements Action {
    @Override
    public Exit run(Shell shell) throws InterruptedException {
        return Production.serve(shell, WorkerApplication.class, 8082);
    }
}
