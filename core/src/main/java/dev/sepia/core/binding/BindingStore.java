package dev.sepia.core.binding;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.interfaces.Author;
import dev.sepia.core.interfaces.BindingId;
import dev.sepia.core.interfaces.InterfaceId;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Stores bindings and audits each change. Its callers hold the lock of {@link InterfaceStore}. */
@Component
public class BindingStore {
    private final BindingRepository bindings;
    private final Audit audit;

    BindingStore(BindingRepository bindings, Audit audit) {
        this.bindings = bindings;
        this.audit = audit;
    }

    /** Those that are not revoked. */
    public List<Binding> standing(InterfaceId target) {
        return bindings.standing(target);
    }

    /** Those that are not revoked, and those that a person revoked. */
    public List<Binding> standingOrRevokedByHand(InterfaceId target) {
        return bindings.standingOrRevokedByHand(target);
    }

    public List<Binding> standingOrRevokedByHand(InterfaceId target, Subject subject) {
        return bindings.standingOrRevokedByHandFor(target, subject.key());
    }

    public List<Binding> findAll(List<BindingId> ids) {
        return bindings.findAll(ids.stream().map(BindingId::value).toArray(String[]::new));
    }

    @CanIgnoreReturnValue
    public Binding insert(Binding created, Author author) {
        bindings.insert(created);
        record(created, author, "interface_binding.created");
        return created;
    }

    @CanIgnoreReturnValue
    public Binding save(Binding before, Binding after, Author author) {
        if (!after.equals(before)) {
            bindings.update(after);
            record(after, author, after.isRevoked() ? "interface_binding.revoked" : "interface_binding.checked");
        }
        return after;
    }

    private void record(Binding binding, Author author, String action) {
        Map<String, ?> details = Map.of(
                "interfaceId", binding.interfaceId(),
                "subjectRef", binding.terms().subjectRef(),
                "permissions", binding.terms().permissions(),
                "phase", binding.status().phase(),
                "revision", binding.status().observedInterfaceRevision());
        author.record(audit, binding.workspaceId(), action, binding.id(), details);
    }
}
