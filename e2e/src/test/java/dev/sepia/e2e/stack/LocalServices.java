package dev.sepia.e2e.stack;

import com.google.common.collect.MoreCollectors;
import dev.sepia.cli.dev.LocalPostgres;
import dev.sepia.cli.dev.LocalTemporal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The toolchain's programs, started as {@code sepia dev} starts them. */
final class LocalServices implements Services {
    private final Path directory;
    private LocalPostgres postgres;
    private LocalTemporal temporal;

    LocalServices(Path directory) {
        this.directory = directory;
    }

    @Override
    public String jdbcUrl() {
        return postgres.jdbcUrl();
    }

    @Override
    public String password() {
        return postgres.password();
    }

    @Override
    public String temporalAddress() {
        return temporal.address();
    }

    @Override
    public void startPostgres() throws IOException, InterruptedException {
        postgres = Scratch.closeAtExit(LocalPostgres.start(directory.resolve("postgres")));
    }

    @Override
    public void stopPostgres() {
        postgres.close();
    }

    @Override
    public void killPostgres() {
        kill("postgres");
        stopPostgres();
    }

    @Override
    public void startTemporal() throws IOException, InterruptedException {
        temporal = Scratch.closeAtExit(LocalTemporal.start(directory.resolve("temporal")));
    }

    @Override
    public void stopTemporal() {
        temporal.close();
    }

    @Override
    public void killTemporal() {
        kill("temporal");
        stopTemporal();
    }

    @Override
    public void eraseTemporal() throws IOException {
        for (String suffix : new String[] {"", "-wal", "-shm"}) {
            Files.deleteIfExists(directory.resolve("temporal").resolve("temporal.db" + suffix));
        }
    }

    /** The child of this JVM that works in that folder, with all that it has started. */
    private void kill(String folder) {
        ProcessHandle server = ProcessHandle.current()
                .children()
                .filter(child -> child.info().commandLine().orElse("").contains(directory.resolve(folder) + "/"))
                .collect(MoreCollectors.onlyElement());
        List<ProcessHandle> below = server.descendants().toList();
        server.destroyForcibly();
        below.forEach(ProcessHandle::destroyForcibly);
    }
}
