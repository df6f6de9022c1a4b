package dev.sepia.core.formhost;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.form.Descriptor;
import dev.sepia.core.form.Form;
import dev.sepia.core.form.FormDefinition;
import dev.sepia.core.form.FormRef;
import dev.sepia.core.form.FormRevoked;
import dev.sepia.core.form.Forms;
import dev.sepia.core.interfaces.InterfaceStore;
import dev.sepia.core.interfaces.Resolutions;
import dev.sepia.core.json.Fields;
import dev.sepia.core.resource.Observation;
import dev.sepia.core.resource.Resource;
import dev.sepia.core.resource.Resources;
import dev.sepia.core.storage.Names;
import java.util.List;
import java.util.Optional;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Takes a host's reports. The Resource's Interfaces and their bindings follow before one returns, and a refused one changes nothing. */
@Service
@Transactional
public class Reports {
    private static final int LONGEST_NAME = 128;

    private final Forms forms;
    private final Resources resources;
    private final InterfaceStore interfaces;
    private final Descriptors descriptors;
    private final Resolutions resolutions;

    Reports(
            Forms forms,
            Resources resources,
            InterfaceStore interfaces,
            Descriptors descriptors,
            Resolutions resolutions) {
        this.forms = forms;
        this.resources = resources;
        this.interfaces = interfaces;
        this.descriptors = descriptors;
        this.resolutions = resolutions;
    }

    /**
     * A report that was taken.
     *
     * @param skipped the descriptors that have an input which Sepia cannot resolve
     */
    public record Receipt(Resource resource, List<Descriptor> skipped) {}

    public Receipt report(HostToken host, String name, Report report) {
        FormRef wanted = Fields.required("formRef", report.formRef()).checked("formRef");
        if (!wanted.kind().equals(host.kind())) {
            throw ErrorCode.FORBIDDEN.exception("This token reports only Resources of the kind " + host.kind() + ".");
        }
        Form form = forms.hold(wanted);
        FormDefinition definition = form.verified();
        Observation observation = report.observation(definition);

        Optional<Resource> before = lock(host, name);
        Resource resource = before.map(known -> known.observe(form.id(), observation))
                .orElseGet(() -> Resource.first(host.workspaceId(), clean(name), form, observation));
        if (!before.equals(Optional.of(resource))) {
            resources.save(resource, host.id());
            if (observation.ready()) {
                descriptors.materialize(resource, form.ref(), definition.interfaces());
            }
            resolutions.settle(resource);
        }
        if (observation.ready()) {
            descriptors.requireResolved(resource, definition.interfaces());
        }
        return new Receipt(
                resource,
                definition.interfaces().stream()
                        .filter(each -> !each.isSupported())
                        .toList());
    }

    /** Retires the Resource's Interfaces. One that is reported later under the same name is new, and has none of its grants. */
    public Resource delete(HostToken host, String name) {
        Resource deleted = lock(host, name)
                .orElseThrow(
                        () -> ErrorCode.NOT_FOUND.exception("There is no such Resource, or it is deleted already."))
                .delete();
        resources.save(deleted, host.id());
        resolutions.settle(deleted);
        return deleted;
    }

    @EventListener
    void withdraw(FormRevoked event) {
        Form form = event.form();
        var revoked =
                Observation.notReady("An operator revoked its Form %s. Its host must report it under a registered one."
                        .formatted(form.ref().key()));
        for (Resource listed : resources.of(form.id())) {
            interfaces.lock(listed.workspaceId());
            Resource current = resources.find(listed.workspaceId(), listed.id()).orElseThrow();
            if (!current.deleted() && current.formId().equals(form.id())) {
                Resource withdrawn = current.observe(form.id(), revoked);
                resources.save(withdrawn, form.id());
                resolutions.settle(withdrawn);
            }
        }
    }

    private Optional<Resource> lock(HostToken host, String name) {
        interfaces.lock(host.workspaceId());
        return resources.named(host.workspaceId(), host.kind(), clean(name));
    }

    private static String clean(String name) {
        return Names.slug("The Resource's name", name, LONGEST_NAME);
    }
}
