package dev.sepia.cli.server;

import dev.sepia.cli.shell.Action;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Shell;
import dev.sepia.cli.shell.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import picocli.CommandLine.Command;

@Command(
        name = "doctor",
        description = {
            "Check the settings and all that a server or a worker depends on.",
            "Run it where the process runs, with its settings. It changes nothing, and exits 1 if a check fails."
        })
public final class DoctorCommand implements Action {
    @Override
    public Exit run(Shell shell) {
        // The clients would log between the lines of the report.
        for (String library : List.of("io.temporal", "io.grpc", "org.apache.hc")) {
            LoggingSystem.get(getClass().getClassLoader()).setLogLevel(library, LogLevel.OFF);
        }
        var settings = new Settings(shell.environment());
        List<Diagnosis> found = new ArrayList<>();
        Consumer<Diagnosis> report = diagnosis -> {
            found.add(diagnosis);
            shell.terminal()
                    .out()
                    .line(mark(diagnosis.level()), "%-12s".formatted(diagnosis.subject()), diagnosis.detail());
        };
        Preflight.problems(settings, false).forEach(problem -> report.accept(Diagnosis.failed("Settings", problem)));
        if (found.isEmpty()) {
            report.accept(Diagnosis.ok("Settings", "Complete, and none is unsafe."));
            new ServiceChecks(settings, report).run();
            new MachineChecks(settings, report).run();
        }
        return found.stream().anyMatch(diagnosis -> diagnosis.level() == Diagnosis.Level.FAILED)
                ? Exit.FAILED
                : Exit.OK;
    }

    private static Object mark(Diagnosis.Level level) {
        return switch (level) {
            case OK -> Style.GREEN.on("ok       ");
            case WARNING -> Style.YELLOW.on("warning  ");
            case FAILED -> Style.RED.on("failed   ");
        };
    }
}
