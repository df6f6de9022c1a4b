package dev.sepia.core.drift;

import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.plan.PlanRequests;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Starts a few checks at a time, so that people's own plans never queue behind a day's worth of them. */
@Service
public class DriftChecks {
    private static final Logger LOG = LoggerFactory.getLogger(DriftChecks.class);

    private final JdbcClient jdbc;
    private final PlanRequests requests;
    private final DriftSettings settings;

    DriftChecks(JdbcClient jdbc, PlanRequests requests, DriftSettings settings) {
        this.jdbc = jdbc;
        this.requests = requests;
        this.settings = settings;
    }

    /** Returns true if every place is now taken, so that more checks may be waiting for one. */
    public boolean startDue() {
        int places = Math.max(0, settings.concurrency() - underWay());
        List<CapsuleId> due = due(places);
        for (CapsuleId capsule : due) {
            try {
                var _ = requests.checkDrift(capsule);
            } catch (SepiaException busy) {
                LOG.info("Put off the drift check of {}: {}", capsule, busy.getMessage());
            }
        }
        return settings.concurrency() > 0 && due.size() == places;
    }

    private int underWay() {
        return jdbc.sql("""
                        select count(*) from change join run using (id)
                        where open and run.type = 'DRIFT_CHECK' and created_by is null and status in ('QUEUED', 'RUNNING')""").query(Integer.class).single();
    }

    /** Longest unchecked first. A check that failed counts, or a broken Capsule would take every turn. */
    private List<CapsuleId> due(int rows) {
        return jdbc.sql("""
                        select id from capsule
                        where status = 'ACTIVE' and applying_run_id is null and checked_at < now() - make_interval(secs => ?)
                        order by checked_at limit ?""")
                .params(settings.interval().toSeconds(), rows)
                .query((row, _) -> new CapsuleId(row.getString("id")))
                .list();
    }
}
