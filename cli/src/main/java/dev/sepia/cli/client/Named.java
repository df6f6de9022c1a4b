package dev.sepia.cli.client;

import dev.sepia.cli.shell.Exit;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Something that a user named, and where to find its name if that was wrong. */
public record Named(String noun, String typed, String hint) {
    private static final int SHOWN = 10;

    /** The one candidate with that name, in any letter case. Several are an error, and never a guess. */
    public JsonNode only(Stream<JsonNode> candidates, Function<JsonNode, String> name, Function<JsonNode, String> id) {
        List<JsonNode> named = candidates
                .filter(it -> name.apply(it).equalsIgnoreCase(typed))
                .limit(SHOWN + 1)
                .toList();
        return switch (named.size()) {
            case 0 -> throw Exit.FAILED.because("No " + noun + " is named " + typed + ". " + hint);
            case 1 -> named.getFirst();
            default ->
                throw Exit.USAGE.because("Several " + noun + "s are named " + typed + ". Give an id: "
                        + named.stream().limit(SHOWN).map(id).collect(Collectors.joining(", "))
                        + (named.size() > SHOWN ? " and more." : "."));
        };
    }
}
