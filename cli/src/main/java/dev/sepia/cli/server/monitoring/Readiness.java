package dev.sepia.cli.server.monitoring;

import dev.sepia.worker.TemporalWait;
import dev.sepia.workflows.TemporalConnection;
import io.grpc.StatusRuntimeException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Whether this process can do its work now. A server does not need Temporal for that: it queues what it is asked. */
@Component
class Readiness {
    private static final int PATIENCE_SECONDS = 2;

    private final DataSource database;
    private final TemporalConnection temporal;
    private final Optional<TemporalWait> worker;
    private volatile Optional<String> phase = Optional.of("starting");

    Readiness(DataSource database, TemporalConnection temporal, Optional<TemporalWait> worker) {
        this.database = database;
        this.temporal = temporal;
        this.worker = worker;
    }

    @EventListener(ApplicationReadyEvent.class)
    void started() {
        phase = Optional.empty();
    }

    @EventListener(ContextClosedEvent.class)
    void stopping() {
        phase = Optional.of("stopping");
    }

    Optional<String> obstacle() {
        return phase.or(() -> unless(databaseAnswers(), "PostgreSQL does not answer"))
                .or(() -> unless(worker.isEmpty() || temporalAnswers(), "Temporal does not answer"))
                .or(() -> unless(worker.map(TemporalWait::isOver).orElse(true), "starting"));
    }

    private boolean databaseAnswers() {
        try (Connection connection = database.getConnection()) {
            return connection.isValid(PATIENCE_SECONDS);
        } catch (SQLException _) {
            return false;
        }
    }

    private boolean temporalAnswers() {
        try {
            temporal.requireNamespace(Duration.ofSeconds(PATIENCE_SECONDS));
            return true;
        } catch (StatusRuntimeException _) {
            return false;
        }
    }

    private static Optional<String> unless(boolean fine, String obstacle) {
        return fine ? Optional.empty() : Optional.of(obstacle);
    }
}
