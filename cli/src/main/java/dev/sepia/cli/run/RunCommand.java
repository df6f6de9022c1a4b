package dev.sepia.cli.run;

import dev.sepia.cli.client.Cells;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** A command about one Run. */
abstract class RunCommand extends ClientCommand {
    @Parameters(paramLabel = "RUN", description = "Its id, or the name of its Capsule.")
    String typed = "";

    private @Nullable String id;

    /** Looked up once, so that a newer Run cannot take its place halfway through the command. */
    String id(Session session) {
        if (id == null) {
            id = isNamedByCapsule()
                    ? meant(
                                    session,
                                    "/workspaces/" + session.workspace() + "/runs?capsuleId="
                                            + session.capsuleId(typed))
                            .id()
                    : typed.strip();
        }
        return id;
    }

    boolean isNamedByCapsule() {
        return !typed.strip().startsWith("run_");
    }

    /** Which of a Capsule's Runs, listed at this path, its name stands for. Usually its latest change. */
    Run meant(Session session, String runs) {
        return only(listed(session, runs).filter(run -> !run.isDriftCheck()).limit(1), "Run");
    }

    static Stream<Run> listed(Session session, String runs) {
        return session.api().list(runs, "runs").map(Run::new);
    }

    Run waitingPlan(Session session, String runs) {
        return only(listed(session, runs + "&status=waiting_approval"), "plan that waits for approval");
    }

    Run only(Stream<Run> candidates, String wanted) {
        List<Run> found = candidates.toList();
        return switch (found.size()) {
            case 0 ->
                throw Exit.FAILED.because(
                        typed + " has no " + wanted + ". See `sepia runs list --capsule " + typed + "`.");
            case 1 -> found.getFirst();
            default ->
                throw Exit.USAGE.because(typed + " has more than one " + wanted + ". Give an id: "
                        + found.stream().map(Run::id).collect(Collectors.joining(", ")) + ".");
        };
    }

    /** Asks for one transition, and reports the Run as it then is. */
    Exit request(Session session, String action, JsonNode body) {
        Run run = Run.in(session.api().post(Run.path(id(session)) + "/" + action, body));
        session.result(
                run.document(),
                out -> out.line(
                        "The Run ",
                        run.id(),
                        " is ",
                        run.isInProgress() ? "stopping" : Cells.status(run.status()),
                        "."));
        return Exit.OK;
    }
}
