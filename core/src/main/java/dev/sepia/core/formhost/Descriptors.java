package dev.sepia.core.formhost;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.declaration.Declaration;
import dev.sepia.core.declaration.Declarations;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.form.Descriptor;
import dev.sepia.core.form.FormRef;
import dev.sepia.core.interfaces.Author;
import dev.sepia.core.interfaces.DescriptorLink;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.InterfaceSettled;
import dev.sepia.core.interfaces.InterfaceStatus;
import dev.sepia.core.interfaces.InterfaceStore;
import dev.sepia.core.interfaces.Owner;
import dev.sepia.core.interfaces.Phase;
import dev.sepia.core.resource.Resource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Gives a Resource the Interfaces that its Form describes. */
@Component
class Descriptors {
    private final InterfaceStore interfaces;
    private final Declarations declarations;
    private final ApplicationEventPublisher events;

    Descriptors(InterfaceStore interfaces, Declarations declarations, ApplicationEventPublisher events) {
        this.interfaces = interfaces;
        this.declarations = declarations;
        this.events = events;
    }

    /** A changed descriptor makes a new Interface, because nobody has reviewed it for those who were bound to the old. */
    void materialize(Resource resource, FormRef form, List<Descriptor> described) {
        Map<String, Descriptor> wanted = new LinkedHashMap<>();
        described.stream().filter(Descriptor::isSupported).forEach(each -> wanted.put(each.digest(), each));

        ownedBy(resource).forEach((digest, current) -> {
            Descriptor same = wanted.remove(digest);
            if (same == null) {
                Interface retired = current.retire(null, "DescriptorChanged", "Its Form no longer describes it.");
                events.publishEvent(new InterfaceSettled(interfaces.save(current, retired, Author.SEPIA)));
            } else {
                Declaration declaration = declarationOf(same, resource);
                Interface next = declaration.equals(current.declaration()) ? current : current.edit(declaration);
                interfaces.save(current, next.describedBy(link(form, same)), Author.SEPIA);
            }
        });
        for (Descriptor added : wanted.values()) {
            Interface created =
                    Interface.declare(resource.workspaceId(), Owner.of(resource.id()), declarationOf(added, resource));
            interfaces.requireFreeName(created.owner(), created.name());
            interfaces.insert(created.describedBy(link(form, added)), Author.SEPIA);
        }
    }

    void requireResolved(Resource resource, List<Descriptor> described) {
        Map<String, Interface> owned = ownedBy(resource);
        described.stream().filter(Descriptor::required).forEach(descriptor -> {
            InterfaceStatus status =
                    requireNonNull(owned.get(descriptor.digest())).status();
            if (status.phase() != Phase.RESOLVED) {
                throw ErrorCode.FAILED_PRECONDITION.exception(
                        "required_interface_not_ready",
                        "The Form requires the Interface %s %s, which these outputs do not resolve. %s"
                                .formatted(descriptor.name(), descriptor.version(), status.problem()));
            }
        });
    }

    /** By the digest of their descriptors. */
    private Map<String, Interface> ownedBy(Resource resource) {
        Map<String, Interface> owned = new LinkedHashMap<>();
        for (Interface backed : interfaces.lockOwnedOrFedBy(resource.workspaceId(), resource.id())) {
            if (backed.descriptor() != null) {
                owned.put(backed.descriptor().digest(), backed);
            }
        }
        return owned;
    }

    private Declaration declarationOf(Descriptor descriptor, Resource resource) {
        return declarations.check(
                descriptor.name() + ": ",
                descriptor.declarationFor(
                        resource.id().value(), resource.observation().resourceUri()));
    }

    private static DescriptorLink link(FormRef form, Descriptor descriptor) {
        return new DescriptorLink(form.key(), form.schemaDigest(), descriptor.digest());
    }
}
