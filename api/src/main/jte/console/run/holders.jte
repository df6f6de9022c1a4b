@import dev.sepia.api.console.MemberNames
@import dev.sepia.api.console.run.AccessEffect
@import dev.sepia.core.accesschange.AccessChange
@import dev.sepia.core.binding.Delivery
@import java.util.List
@param List<AccessChange.Holder> holders
@param String verb
@param String tone
@param MemberNames names
@for(AccessChange.Holder holder : holders)
  <p>
    <span title="${holder.subjectRef().id()}">${AccessEffect.who(holder, names)}</span> <b class="toned ${tone}">${verb}</b>
    <code>${String.join(", ", holder.permissions())}</code>${holder.delivery().equals(Delivery.NONE) ? "" : " by " + holder.delivery()}
  </p>
@endfor
