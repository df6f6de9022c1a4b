package dev.sepia.core.apply;

import dev.sepia.core.state.StateFile;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What OpenTofu reported about each resource as it went. It saves state far less often, so after a kill this is the only record. */
public record Journal(List<Entry> entries) {
    public record Entry(
            Kind kind,
            String action,
            String address,
            @Nullable String id) {}

    public enum Kind {
        STARTED,
        COMPLETED,
        ERRORED
    }

    /**
     * What happened that the given state does not show. An update or a delete needs no entry: the next plan sees it.
     *
     * @param isFinal whether OpenTofu saved that state as it ended. Only such a state says what a failed create left
     */
    Recovery missingFrom(List<StateFile.Instance> recorded, boolean isFinal) {
        Map<String, StateFile.Instance> state = new HashMap<>();
        recorded.forEach(instance -> state.put(instance.address(), instance));
        Map<String, Entry> created = new LinkedHashMap<>();
        Map<List<String>, Entry> running = new LinkedHashMap<>();
        for (Entry entry : entries) {
            // A replacement creates and deletes under one address, in either order.
            List<String> operation = List.of(entry.address(), entry.action());
            if (entry.kind() == Kind.STARTED) {
                running.put(operation, entry);
            } else if (isFinal
                    || entry.kind() == Kind.COMPLETED
                    || !entry.action().equals("create")) {
                running.remove(operation);
            }
            if (entry.kind() == Kind.COMPLETED && entry.action().equals("create")) {
                created.put(entry.address(), entry);
            }
        }
        return new Recovery(
                created.values().stream()
                        .filter(entry -> !isRecorded(entry, state.get(entry.address())))
                        .map(entry -> new Recovery.Unrecorded(entry.address(), entry.id()))
                        .toList(),
                running.values().stream()
                        .filter(entry -> !entry.action().equals("read"))
                        .map(entry -> new Recovery.InFlight(entry.address()))
                        .distinct()
                        .toList());
    }

    private static boolean isRecorded(Entry created, StateFile.@Nullable Instance instance) {
        return instance != null
                && (created.id() == null
                        || instance.id() == null
                        || created.id().equals(instance.id()));
    }
}
