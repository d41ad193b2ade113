import { options, type VNode } from 'preact';
import { forDisplay } from '../../../libs/platform/display/index.ts';

/** The attributes that a person sees or hears. */
const SHOWN = ['title', 'aria-label'];

/** Has every string that Preact shows lose its hold on what stands around it, so that no view can forget to. */
export function keepTextPlain(): void {
  const next = options.vnode;
  options.vnode = (vnode: VNode) => {
    const node = vnode as { type: unknown; props: string | Record<string, unknown> };
    if (typeof node.props === 'string') node.props = forDisplay(node.props);
    else if (typeof node.type === 'string')
      for (const name of SHOWN) {
        const value = node.props[name];
        if (typeof value === 'string') node.props[name] = forDisplay(value);
      }
    next?.(vnode);
  };
}
