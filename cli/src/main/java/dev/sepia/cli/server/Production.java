package dev.sepia.cli.server;

import dev.sepia.cli.server.monitoring.Monitoring;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Shell;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.sealing.KeysetFit;
import dev.sepia.core.token.SigningKeys;
import dev.sepia.worker.WorkerApplication;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.simple.JdbcClient;

/** What a server and a worker have in common, and {@code sepia dev} does without. */
@Import(Monitoring.class)
final class Production {
    /** Before anything is served. The first process to start seals the signing keys, which all others must then open. */
    Production(JdbcClient jdbc, SigningKeys signingKeys, @Value("${sepia.keyset-file}") String keyset) {
        KeysetFit.require(jdbc, Path.of(keyset));
        signingKeys.rotateIfOld();
    }

    /** Runs until a signal ends the JVM, when Spring's own hook stops the application. */
    static Exit serve(Shell shell, Class<?> application, int monitoringPort) throws InterruptedException {
        boolean isWorker = application == WorkerApplication.class;
        List<String> problems = Preflight.problems(new Settings(shell.environment()), isWorker);
        if (!problems.isEmpty()) {
            throw Exit.FAILED.because("Sepia will not start with these settings.\n- " + String.join("\n- ", problems)
                    + "\n" + Applications.ADVICE);
        }
        var builder = Applications.of(InstallationMode.PRODUCTION, application, Dispatchers.class, Production.class)
                .web(isWorker ? WebApplicationType.NONE : WebApplicationType.SERVLET)
                .properties(
                        "sepia.monitoring.port=" + monitoringPort,
                        "logging.structured.format.console=logstash",
                        // Temporal's own RunId would be taken for a Run's.
                        "logging.structured.json.exclude=RunId,@version,level_value");
        var _ = Applications.start(builder, Map.of(), Applications.ADVICE);
        Thread.currentThread().join();
        return Exit.OK;
    }
}
