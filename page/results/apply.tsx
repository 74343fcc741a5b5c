// What taking an offer would change, shown before anything is.

import { useSpec } from "../form/editing";
import { freeSpecName } from "../home/gallery";
import type { SpecOffer } from "../messages";
import { say } from "../say";
import { openAsNew } from "../session/drafts";
import { ask } from "../session/host";
import { Difference } from "../ui/difference";
import { Dialog, Problems, useAsked } from "../ui/widgets";

export function ApplyDialog({
  offer: { edits, variant, isForACopy },
  onClose,
}: {
  offer: SpecOffer;
  onClose: () => void;
}) {
  const spec = useSpec();
  const asked = useAsked(spec.basis.value, () =>
    ask("preview", spec.request({ preview: { edits } }, { variant })),
  );
  const [preview, name] = [asked.value, spec.files.name.value];
  const problems = [...asked.problems, ...(preview?.problems ?? [])];
  const apply = () => {
    onClose();
    if (!preview) return;
    if (!isForACopy) return spec.files.change({ [name]: preview.text });
    openAsNew(spec.folder, freeSpecName(name, name), preview.text);
  };
  const label = spec.form.value?.variants.find(({ value }) => value === variant)?.label;
  const swept = preview?.changes.filter(({ wasSwept }) => wasSwept) ?? [];
  return (
    <Dialog
      title={isForACopy ? say("Open this fight in a copy") : say("Apply this change")}
      verb={isForACopy ? say("Open") : say("Apply")}
      isBlocked={!asked.isCurrent || problems.length > 0}
      onSubmit={apply}
      onClose={onClose}
    >
      {isForACopy && (
        <p>{say("The copy has these foes in the place of yours. This file stays as it is.")}</p>
      )}
      {!isForACopy && (
        <ul class="changes">
          {preview?.changes.map(({ label, old, new: now }) => (
            <li key={label}>
              <strong>{label}:</strong> {old && <>{old} → </>}
              {now}
            </li>
          ))}
        </ul>
      )}
      {label && swept.length < edits.length && (
        <p>{say("It goes to the variant “{label}” alone.", { label })}</p>
      )}
      {swept.map(({ label }) => (
        <p key={label} class="warning">
          {say(
            "{label} now has several values. It will have this one in every case and variant, until you compare its values again.",
            { label },
          )}
        </p>
      ))}
      <Problems problems={problems} />
      {preview && <Difference old={spec.files.text} now={preview.text} />}
    </Dialog>
  );
}
