@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.MemberNames
@import dev.sepia.api.console.capsule.AccessPicture
@import dev.sepia.core.binding.Binding
@import dev.sepia.core.binding.BindingStatus
@import dev.sepia.core.binding.Subject
@import dev.sepia.core.interfaces.Interface
@import dev.sepia.core.interfaces.Phase
@import java.net.URLEncoder
@import java.nio.charset.StandardCharsets
@param Frame frame
@param AccessPicture.Offer offer
@param MemberNames names
!{Interface declared = offer.declared();}
!{boolean resolved = declared.status().phase() == Phase.RESOLVED;}
!{String why = frame.url("/why?interface=" + declared.id());}
<li>
  <a class="node ${resolved ? "good" : "warn"}" href="${why}">
    ${declared.name()}
    <small>${declared.spec().type()}, ${resolved ? "revision " + declared.revision() : declared.status().problem()}</small>
  </a>
  <ul class="branches" aria-label="Who may use it">
    @for(Binding binding : offer.bindings())
      !{Subject subject = binding.terms().subjectRef();}
      !{boolean ready = binding.status().phase() == BindingStatus.Phase.READY;}
      <li>
        <a class="node holder ${ready ? "good" : "warn"}" href="${subject.kind() == Subject.Kind.PRINCIPAL ? why + "&principal=" + URLEncoder.encode(subject.id(), StandardCharsets.UTF_8) : why}">
          ${names.of(subject)}
          <small>${String.join(", ", binding.terms().permissions())}${ready ? "" : ", not ready"}</small>
        </a>
      </li>
    @endfor
    @if(offer.moreBindings())
      <li><span class="node holder quiet">And more</span></li>
    @elseif(offer.bindings().isEmpty())
      <li><span class="node holder quiet">Nobody</span></li>
    @endif
  </ul>
</li>
