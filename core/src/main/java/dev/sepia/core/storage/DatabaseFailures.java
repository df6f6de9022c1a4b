package dev.sepia.core.storage;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.Optional;
import java.util.Set;

/** Tells an outage of PostgreSQL, and text that it cannot hold, from a fault in Sepia. */
public final class DatabaseFailures {
    /** Connection, rolled-back transaction, resources, and operator intervention such as a shutdown. */
    private static final Set<String> PASSING_CLASSES = Set.of("08", "40", "53", "57");

    private static final String NUL_IN_TEXT = "22021";

    private DatabaseFailures() {}

    public static Optional<SepiaException> explain(Throwable failure) {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof SQLException sql) {
                String state = requireNonNullElse(sql.getSQLState(), "08000");
                if (sql instanceof SQLTransientException || PASSING_CLASSES.contains(state.substring(0, 2))) {
                    return Optional.of(ErrorCode.UNAVAILABLE.exception(
                            "database_unavailable", "Sepia's database could not be reached. Try again."));
                }
                if (state.equals(NUL_IN_TEXT)) {
                    return Optional.of(ErrorCode.INVALID_ARGUMENT.exception("Text must not contain a NUL character."));
                }
            }
        }
        return Optional.empty();
    }
}
