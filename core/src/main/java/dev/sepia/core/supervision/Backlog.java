package dev.sepia.core.supervision;

import dev.sepia.core.run.RunStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** How much is open in the whole installation, for its metrics. The cost follows what is open, not the history. */
@Service
public class Backlog {
    private final JdbcClient jdbc;

    Backlog(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public long count(RunStatus status) {
        return jdbc.sql(
                        "select count(*) from change join run on run.plan_run_id = change.id where open and run.status = ?")
                .param(status.name())
                .query(Long.class)
                .single();
    }
}
