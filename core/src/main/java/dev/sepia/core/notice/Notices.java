package dev.sepia.core.notice;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunChanged;
import dev.sepia.core.run.RunStatus;
import dev.sepia.core.run.Runs;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.event.TransactionPhase;
import org.springframework.transaction.event.TransactionalEventListener;

/** Keeps each notice from the commit of what it is about until its delivery. Without a webhook it keeps none. */
@Service
public class Notices {
    private final JdbcClient jdbc;
    private final Runs runs;
    private final Capsules capsules;
    private final boolean wanted;

    Notices(JdbcClient jdbc, Runs runs, Capsules capsules, WebhookSettings webhook) {
        this.jdbc = jdbc;
        this.runs = runs;
        this.capsules = capsules;
        this.wanted = webhook.endpoint().isPresent();
    }

    /** A notice that is still on its way stands for later ones about the same thing. */
    @EventListener
    void add(Awaiting awaiting) {
        if (wanted) {
            jdbc.sql("insert into notice values (?, ?, ?, ?, ?) on conflict do nothing")
                    .params(
                            NoticeId.next().value(),
                            awaiting.workspace().value(),
                            awaiting.kind().name(),
                            awaiting.subjectId(),
                            awaiting.name())
                    .update();
        }
    }

    /** Looks at the end of the transaction, because a plan that policy approves waits only within it. */
    @TransactionalEventListener(phase = TransactionPhase.BEFORE_COMMIT)
    void addIfWaiting(RunChanged change) {
        Run run = change.run();
        if (wanted && waits(run) && waits(runs.get(run.id()))) {
            add(new Awaiting(
                    run.workspaceId(),
                    Awaiting.Kind.PLAN,
                    run.id().value(),
                    capsules.get(run.capsuleId()).name()));
        }
    }

    /** Hands over each notice that is new, and every ten minutes each that is undelivered, in case Temporal lost it. */
    public void dispatchDue(Consumer<NoticeId> dispatch) {
        for (String id : jdbc.sql("select id from notice where dispatch_at <= now() order by dispatch_at limit 500")
                .query((row, _) -> row.getString(1))
                .list()) {
            dispatch.accept(new NoticeId(id));
            jdbc.sql("update notice set dispatch_at = now() + interval '10 minutes' where id = ?")
                    .param(id)
                    .update();
        }
    }

    public Optional<Notice> find(NoticeId id) {
        return jdbc.sql(
                        "select notice.*, handle from notice join workspace on workspace.id = workspace_id where notice.id = ?")
                .param(id.value())
                .query((row, _) -> new Notice(
                        id,
                        new Awaiting(
                                new WorkspaceId(row.getString("workspace_id")),
                                Awaiting.Kind.valueOf(row.getString("kind")),
                                row.getString("subject_id"),
                                row.getString("name")),
                        row.getString("handle"),
                        row.getTimestamp("created_at").toInstant()))
                .optional();
    }

    public void remove(NoticeId id) {
        jdbc.sql("delete from notice where id = ?").param(id.value()).update();
    }

    public long countUndelivered() {
        return jdbc.sql("select count(*) from notice").query(Long.class).single();
    }

    private static boolean waits(Run run) {
        return run.status() == RunStatus.WAITING_APPROVAL;
    }
}
