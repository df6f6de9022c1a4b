package dev.sepia.api.run;

import dev.sepia.api.web.Creation;
import dev.sepia.api.web.Wait;
import dev.sepia.core.access.Caller;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunId;
import dev.sepia.core.supervision.RunReports;
import java.util.function.Supplier;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

/** The reply of every route that answers with a Run. */
@Component
public class RunReplies {
    private final RunReports reports;

    RunReplies(RunReports reports) {
        this.reports = reports;
    }

    public record RunReply(RunView run) {}

    public RunReply of(Caller caller, RunId id, Wait wait) throws InterruptedException {
        return new RunReply(RunView.of(reports.get(caller, id, wait.time())));
    }

    ResponseEntity<RunReply> created(Caller caller, Creation creation, Object body, Wait wait, Supplier<Run> create)
            throws InterruptedException {
        RunId id = creation.once(body, RunId::new, () -> create.get().id());
        return creation.reply(of(caller, id, wait));
    }
}
