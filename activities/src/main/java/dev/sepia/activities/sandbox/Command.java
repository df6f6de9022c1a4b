package dev.sepia.activities.sandbox;

import dev.sepia.core.capsule.RunnerProfile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A program to run for a Run.
 *
 * @param arguments visible to every user of the machine, so never a secret
 * @param folder where it starts, inside the Run's work folder
 * @param readable folders of the worker that it may read as well, at their own paths
 * @param online whether it gets its profile's way to the network
 */
public record Command(
        RunnerProfile profile,
        Path program,
        List<String> arguments,
        Path folder,
        Map<String, String> environment,
        List<Path> readable,
        boolean online) {
    @Override
    public String toString() {
        return "Command[" + program + " " + arguments + "]";
    }
}
