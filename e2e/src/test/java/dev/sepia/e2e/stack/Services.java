package dev.sepia.e2e.stack;

import java.io.IOException;
import java.nio.file.Path;

/** The PostgreSQL and the Temporal of a {@link Cluster}. Each keeps its address and its data when it is restarted. */
interface Services {
    /** {@code -Dsepia.services=containers} takes them from Testcontainers. */
    static Services in(Path directory) throws IOException {
        return switch (System.getProperty("sepia.services", "local")) {
            case "local" -> new LocalServices(directory);
            case "containers" -> new ContainerServices(directory);
            default -> throw new IllegalArgumentException("sepia.services must be local or containers.");
        };
    }

    /** Its user is {@code sepia}. */
    String jdbcUrl();

    String password();

    String temporalAddress();

    void startPostgres() throws IOException, InterruptedException;

    void stopPostgres();

    void killPostgres();

    void startTemporal() throws IOException, InterruptedException;

    void stopTemporal();

    void killTemporal();

    void eraseTemporal() throws IOException;
}
