package dev.sepia.gateway.review;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.interfaces.Deployments;
import dev.sepia.core.notice.Awaiting;
import dev.sepia.core.run.RunId;
import dev.sepia.gateway.review.SightingTable.LastListing;
import dev.sepia.gateway.review.SightingTable.Standing;
import dev.sepia.gateway.server.ToolServer;
import dev.sepia.gateway.tool.Tool;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Compares what a server lists with what it has listed before. */
@Service
public class Sightings {
    private final SightingTable table;
    private final Deployments deployments;
    private final TransactionTemplate transactions;
    private final ApplicationEventPublisher events;

    Sightings(
            SightingTable table,
            Deployments deployments,
            TransactionTemplate transactions,
            ApplicationEventPublisher events) {
        this.table = table;
        this.deployments = deployments;
        this.transactions = transactions;
        this.events = events;
    }

    /**
     * What review makes of a list.
     *
     * @param cleared the tools that may be listed and called
     * @param held how many of the others wait for review
     */
    public record Verdict(List<Tool> cleared, int held) {}

    /**
     * Pins or holds what is new.
     *
     * @param askedAt when the server was asked; an apply that ended before that cannot explain a later change
     * @param forOtherClients what the server lists to clients with other abilities, which is pinned at the same time.
     *     Pinning those later would let a client take in an unreviewed tool by declaring another ability
     */
    public Verdict observe(ToolServer server, List<Tool> tools, Instant askedAt, Supplier<List<Tool>> forOtherClients) {
        Map<String, Standing> standings = table.standings(server, tools);
        boolean firstSight = server.origin() instanceof ToolServer.Declared
                && table.lastListing(server).isEmpty();
        if (firstSight || standings.size() < tools.size()) {
            List<Tool> others = firstSight ? forOtherClients.get() : List.of();
            standings = requireNonNull(transactions.execute(_ -> record(server, tools, others, askedAt)));
        } else {
            table.listed(server, askedAt);
        }
        return verdict(tools, standings);
    }

    private Map<String, Standing> record(ToolServer server, List<Tool> tools, List<Tool> others, Instant askedAt) {
        table.lock(server);
        Optional<LastListing> last = table.lastListing(server);
        RunId run = explanation(server, last).orElse(null);
        if (server.origin() instanceof ToolServer.Declared && last.isEmpty()) {
            Map<String, Tool> all = new LinkedHashMap<>();
            Stream.concat(tools.stream(), others.stream()).forEach(tool -> all.putIfAbsent(tool.fingerprint(), tool));
            table.pin(server, all.values(), run);
        } else {
            Set<String> known = table.standings(server, tools).keySet();
            List<Tool> unseen = tools.stream()
                    .filter(tool -> !known.contains(tool.fingerprint()))
                    .toList();
            table.hold(server, unseen, run);
            if (!unseen.isEmpty()) {
                events.publishEvent(new Awaiting(server.workspace(), Awaiting.Kind.TOOLS, server.id(), server.name()));
            }
        }
        table.listed(server, askedAt);
        return table.standings(server, tools);
    }

    /** An apply explains a change only if the server has not been seen unchanged since the apply took effect. */
    private Optional<RunId> explanation(ToolServer server, Optional<LastListing> last) {
        if (!(server.origin() instanceof ToolServer.Declared declared)) {
            return Optional.empty();
        }
        return deployments
                .latest(declared.owner(), declared.endpoint().runId(), Instant.now())
                .filter(apply -> last.isEmpty()
                        || apply.finishedAt() == null
                        || apply.finishedAt().isAfter(last.get().at())
                        || !last.get().run().equals(server.run()))
                .map(Deployments.Deployed::runId);
    }

    private static Verdict verdict(List<Tool> tools, Map<String, Standing> standings) {
        return new Verdict(
                tools.stream()
                        .filter(tool -> standings.get(tool.fingerprint()) == Standing.CLEARED)
                        .toList(),
                Collections.frequency(standings.values(), Standing.HELD));
    }
}
