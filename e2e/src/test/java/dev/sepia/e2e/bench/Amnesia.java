package dev.sepia.e2e.bench;

import dev.sepia.e2e.stack.Stack;
import java.sql.Connection;
import java.sql.SQLException;

/** Outdates all that servers remember of who may use what, as any change of an Interface or a binding would. */
record Amnesia(Connection database) implements Runnable, AutoCloseable {
    Amnesia(Stack stack) throws SQLException {
        this(stack.database());
    }

    @Override
    public void run() {
        try (var statement = database.createStatement()) {
            statement.execute("update access_version set version = gen_random_uuid()");
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    @Override
    public void close() throws SQLException {
        database.close();
    }
}
