package dev.sepia.gateway.catalog;

import dev.sepia.core.run.RunId;
import dev.sepia.gateway.review.Sightings;
import dev.sepia.gateway.server.ToolNames;
import dev.sepia.gateway.server.ToolServer;
import dev.sepia.gateway.tool.Tool;
import dev.sepia.gateway.tool.Toolbox;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What a server listed at one moment. */
public final class Listing {
    private final Instant askedAt;
    private final Optional<RunId> run;
    private final Sightings.Verdict verdict;
    private final Map<String, Tool> byOwnName = new HashMap<>();
    private final Map<String, Tool> byQualifiedName = new HashMap<>();
    private final Set<String> cleared;

    Listing(ToolServer server, Instant askedAt, List<Tool> tools, Sightings.Verdict verdict) {
        this.askedAt = askedAt;
        this.run = server.run();
        this.verdict = verdict;
        for (Tool tool : tools) {
            byOwnName.put(tool.name(), tool);
            byQualifiedName.put(ToolNames.qualify(server.name(), tool.name()), tool);
        }
        cleared = verdict.cleared().stream().map(Tool::fingerprint).collect(Collectors.toUnmodifiableSet());
    }

    public Instant askedAt() {
        return askedAt;
    }

    /** Finds hidden tools too. */
    public Optional<Tool> find(Toolbox toolbox, String name) {
        return Optional.ofNullable((toolbox instanceof Toolbox.OfServer ? byOwnName : byQualifiedName).get(name));
    }

    /** As review stood when the list was made. */
    public boolean clears(Tool tool) {
        return cleared.contains(tool.fingerprint());
    }

    /** The fingerprints of the tools that are shown. */
    public Set<String> fingerprints() {
        return cleared;
    }

    /** Hidden ones too. */
    Collection<Tool> tools() {
        return byOwnName.values();
    }

    public Sightings.Verdict verdict() {
        return verdict;
    }

    boolean followsTheLastApplyOf(ToolServer server) {
        return run.equals(server.run());
    }

    /** Roughly its bytes of memory. */
    int weight() {
        return 512
                + byOwnName.values().stream()
                        .mapToInt(tool -> 512 + tool.json().length())
                        .sum();
    }
}
