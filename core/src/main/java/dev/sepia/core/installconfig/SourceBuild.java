package dev.sepia.core.installconfig;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Commands that prepare a checkout before it is planned.
 *
 * @param outputs the files and folders that the plan gets; whatever else the commands write is dropped
 */
public record SourceBuild(List<Command> commands, List<String> outputs) {

    public record Command(List<String> argv, @Nullable String workingDirectory) {}
}
