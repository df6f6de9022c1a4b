package dev.sepia.core.capsule;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.source.SourceId;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Reads and stores Capsules. Whoever changes one, or one of its Runs, takes {@link #lock} first. */
@Service
public class Capsules {
    private final CapsuleRepository capsules;
    private final ApplicationEventPublisher events;

    Capsules(CapsuleRepository capsules, ApplicationEventPublisher events) {
        this.capsules = capsules;
        this.events = events;
    }

    public Capsule get(Caller caller, CapsuleId id) {
        Capsule capsule = get(id);
        caller.require(Action.READ, capsule.workspaceId());
        return capsule;
    }

    public Page<Capsule> list(
            Caller caller, WorkspaceId workspace, @Nullable String name, boolean includeDestroyed, PageRequest page) {
        caller.require(Action.READ, workspace);
        List<Capsule> rows = name == null
                ? capsules.list(workspace, includeDestroyed, page.after(), page.rows())
                : capsules.listNamed(workspace, folded(name), includeDestroyed, page.after(), page.rows());
        return page.of(rows, Capsule::id);
    }

    public Page<Capsule> listFrom(
            Caller caller,
            WorkspaceId workspace,
            SourceId source,
            @Nullable String name,
            boolean includeDestroyed,
            PageRequest page) {
        caller.require(Action.READ, workspace);
        String wanted = name == null ? null : folded(name);
        return page.of(
                capsules.listFrom(workspace, source, wanted, includeDestroyed, page.after(), page.rows()), Capsule::id);
    }

    /** In the order of their ids. */
    public List<Capsule> findAll(List<String> ids) {
        return ids.isEmpty() ? List.of() : capsules.findAll(ids);
    }

    public Optional<Capsule> find(CapsuleId id) {
        return capsules.find(id);
    }

    public Capsule get(CapsuleId id) {
        return find(id).orElseThrow(() -> notFound(id));
    }

    public List<Capsule> activeOf(SourceId source) {
        return capsules.activeOf(source);
    }

    public Capsule configuredBy(InstallConfigId config) {
        return capsules.findByInstallConfig(config)
                .orElseThrow(() -> ErrorCode.NOT_FOUND.exception("There is no InstallConfig " + config + "."));
    }

    @CanIgnoreReturnValue
    @Transactional(propagation = Propagation.MANDATORY)
    public Capsule lock(CapsuleId id) {
        return capsules.lock(id).orElseThrow(() -> notFound(id));
    }

    /** Authorises before it locks, so that a stranger cannot hold the row. */
    @Transactional(propagation = Propagation.MANDATORY)
    public Capsule lock(Caller caller, Action action, CapsuleId id) {
        caller.require(action, get(id).workspaceId());
        return lock(id);
    }

    public Optional<Capsule> lockByName(WorkspaceId workspace, String name, String environment) {
        return capsules.lockByName(workspace, name, environment);
    }

    public Capsule insert(Capsule capsule) {
        return capsules.insert(capsule);
    }

    @CanIgnoreReturnValue
    public Capsule save(Capsule before, Capsule after) {
        if (!after.equals(before)) {
            capsules.update(after);
            events.publishEvent(new CapsuleChanged(before, after));
        }
        return after;
    }

    /** A null reason clears the cause. */
    public void markStale(Capsule locked, Staleness.Cause cause, @Nullable String reason) {
        save(locked, locked.with(locked.deployment().withStaleness(cause, reason)));
    }

    private static SepiaException notFound(CapsuleId id) {
        return ErrorCode.NOT_FOUND.exception("There is no Capsule " + id + ".");
    }

    private static String folded(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }
}
