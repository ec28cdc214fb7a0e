"use strict";(()=>{var m=class{centre=[0,0];scale=1;margin=28;#t=[0,0,1,1];#e=[0,0];#o=!0;constructor(e,n){this.svg=e,this.moved=n,this.watcher=new ResizeObserver(()=>this.#s()),this.
watcher.observe(e)}get frame(){let[e,n]=this.centre,[o,i]=this.#e.map(s=>s/2/this.scale);return[e-o,n-i,e+o,n+i]}get ready(){return this.#e[0]>0}lookAt(e,n=!1){
let o=`${e}`==`${this.#t}`;this.#t=e,(n||this.#o&&!o)&&this.fit()}fit(){let[e,n,o,i]=this.#t;this.centre=[(e+o)/2,(n+i)/2],this.scale=this.#i,this.#n(!0)}zoom(e,n=this.
centre){let o=this.#i/4,i=Math.max(o,Math.min(Math.max(4e3,o*8),this.scale*e)),s=this.scale/i;this.centre=[n[0]+(this.centre[0]-n[0])*s,n[1]+(this.centre[1]-n[1])*
s],this.scale=i,this.#n(!1)}bring(e,n){this.centre=[this.centre[0]+e[0]-n[0],this.centre[1]+e[1]-n[1]],this.#n(!1)}pointOf({clientX:e,clientY:n},o=this.svg.getBoundingClientRect()){
let[i,s,r,c]=this.frame;return[i+(e-o.left)/o.width*(r-i),c-(n-o.top)/o.height*(c-s)]}get#i(){let[e,n]=this.#e.map(c=>Math.max(c-2*this.margin,28)),[o,i,s,r]=this.#t;
return Math.min(e/(s-o),n/(r-i))}#s(){let{width:e,height:n}=this.svg.getBoundingClientRect();!e||!n||(this.#e=[e,n],this.#o?this.fit():this.#n(!1))}#n(e){if(this.#o=
e,!this.ready)return;let[n,o,i,s]=this.frame;this.svg.setAttribute("viewBox",`${n} ${-s} ${i-n} ${s-o}`),this.moved()}};var E="http://www.w3.org/2000/svg",w=new WeakMap;function g(t,e){for(e.forEach((n,o)=>{if(n===null)return;let i=t.childNodes[o],s=typeof n=="string"?P(i,n):X(i,
n,t);i?s!==i&&i.replaceWith(s):t.append(s)});t.childNodes.length>e.length;)t.lastChild?.remove()}function Y(t){let e=w.get(t)??{};M(t)&&(t instanceof HTMLInputElement&&
t.type==="checkbox"?t.checked="checked"in e:"value"in e&&t.value!==e.value&&(t.value=e.value))}function M(t){return t instanceof HTMLInputElement||t instanceof HTMLSelectElement||
t instanceof HTMLTextAreaElement}function a(t,e){return t.querySelector(e)}function P(t,e){return t instanceof Text?(t.data!==e&&(t.data=e),t):new Text(e)}function X(t,[
e,n,...o],i){let s=t instanceof Element&&t.localName===e?t:B(e,i),r=w.get(s)??{},c=M(s)&&s.matches("input:focus, textarea:focus")&&s.value!==r.value;for(let f in r)
f in n||s.removeAttribute(f);for(let f in n)n[f]!==r[f]&&s.setAttribute(f,n[f]);return w.set(s,n),g(s,o),c||Y(s),s}function B(t,e){return t==="svg"||e.namespaceURI===
E?document.createElementNS(E,t):document.createElement(t)}function A(t,e){let n=new Map,o=!1;function i(){let[r,c]=n.values();return{middle:{clientX:(r.clientX+c.clientX)/2,clientY:(r.clientY+c.clientY)/2},apart:Math.hypot(
r.clientX-c.clientX,r.clientY-c.clientY)||1}}function s(r){if(r.pointerType!=="touch")return;r.type==="pointerdown"&&r.isPrimary&&n.clear();let c=r.type==="poin\
termove"&&n.size===2&&i();if(r.type==="pointerup"||r.type==="pointercancel"?n.delete(r.pointerId):(r.type==="pointerdown"||n.has(r.pointerId))&&n.set(r.pointerId,
r),c){let[f,{middle:$,apart:k}]=[t.pointOf(c.middle),i()];t.zoom(k/c.apart,f),t.bring(f,t.pointOf($))}n.size>1&&!o&&e(),(o||n.size>1)&&r.stopImmediatePropagation(),
o=n.size>(o?0:1)}for(let r of["pointerdown","pointermove","pointerup","pointercancel"])t.svg.addEventListener(r,s,{capture:!0})}var N=3,L=1.4,l=document.body,{frame:H,pixel:R,plain:T,views:y}=JSON.parse(a(l,"#ss-data").textContent),u=matchMedia("screen and (max-width: 760px)"),p=a(l,".ss\
-table"),[b,z]=["shooter","order"].map(t=>a(l,`select[name="${t}"]`)),h=new m(p,()=>C()),S,v=()=>y.find(t=>t.shooter===b.value&&(!t.order||t.order===z.value))??
y[0];function d(){let t=v();for(let e of["legend","ruling"])O(e,t.parts[e]);for(let e of l.querySelectorAll("[data-target]"))e.setAttribute("tabindex","0");h.margin=
u.matches?0:28,h.lookAt(u.matches?t.frame:H,u.matches),C(),x(null)}function O(t,e){for(let n of[T[t],e])g(a(l,`[data-part="${t}"]`),[n])}function C(){let{parts:t,
frame:e}=v(),n=p.viewBox.baseVal.width,o=n<(e[2]-e[0])/1.2&&n<p.clientWidth*R/1.15,i=t[u.matches&&!o?"phone":"picture"];i!==S&&O("picture",i),S=i}function x(t){
let{stars:e,priority:n}=v(),o=t?.getAttribute("data-target")??n;g(a(l,'[data-part="stars"]'),Object.hasOwn(e,o)?[e[o]]:[]),a(l,"[aria-current]")?.removeAttribute(
"aria-current"),t?.setAttribute("aria-current","true"),t?.closest("details")?.setAttribute("open",""),t?.scrollIntoView({block:"nearest"})}function K(t){let e=a(
l,`[data-target="${CSS.escape(t)}"]`);if(e&&!e.hasAttribute("aria-current"))return x(e);y.some(n=>n.shooter===t)&&(b.value=t,d())}function V(t){let e=t.target instanceof
Element&&t.target.closest("[data-target]");e&&!(t instanceof KeyboardEvent&&t.key!=="Enter")&&x(e)}function I(){p.onpointermove=p.onpointerup=null}function W({clientX:t,
clientY:e,pointerType:n}){let o=n==="touch"?[0,-12,12]:[0],s=o.flatMap(r=>o.map(c=>document.elementFromPoint(t+r,e+c))).map(r=>r?.closest("[data-sort=formation]\
, [data-follows]")).find(Boolean);return s?.getAttribute("data-name")??s?.getAttribute("data-follows")}function j(t){let e=W(t),n=h.pointOf(t),o=!1;p.setPointerCapture(
t.pointerId),p.onpointermove=i=>{o||=Math.hypot(i.clientX-t.clientX,i.clientY-t.clientY)>=N,o&&i.buttons&&i.pointerId===t.pointerId&&h.bring(n,h.pointOf(i))},p.
onpointerup=()=>{I(),e&&!o&&K(e)}}function q(t){t.preventDefault();let e=Math.max(-120,Math.min(120,t.deltaY*(t.deltaMode?33:1)));h.zoom(Math.exp(-e*(t.ctrlKey?
.006:.002)),h.pointOf(t))}var F={zoom_in:()=>h.zoom(L),zoom_out:()=>h.zoom(1/L),fit:()=>h.fit()};for(let[t,e]of Object.entries(F))a(l,`[data-send="${t}"]`).addEventListener(
"click",e);for(let t of[b,z])t.addEventListener("change",d);for(let t of["click","keydown"])a(l,".ss-side").addEventListener(t,V);u.addEventListener("change",d);
A(h,I);p.addEventListener("pointerdown",j);p.addEventListener("wheel",q,{passive:!1});addEventListener("pageshow",d);for(let t in T)a(l,`[data-part="${t}"]`).replaceChildren();
a(l,".ss-still").classList.remove("ss-still");d();})();
