"use strict";(()=>{var g=class{centre=[0,0];scale=1;margin=28;#t=[0,0,1,1];#e=[0,0];#o=!0;constructor(e,n){this.svg=e,this.moved=n,this.watcher=new ResizeObserver(()=>this.#s()),this.
watcher.observe(e)}get frame(){let[e,n]=this.centre,[i,s]=this.#e.map(r=>r/2/this.scale);return[e-i,n-s,e+i,n+s]}get ready(){return this.#e[0]>0}lookAt(e,n=!1){
let i=`${e}`==`${this.#t}`;this.#t=e,(n||this.#o&&!i)&&this.fit()}fit(){let[e,n,i,s]=this.#t;this.centre=[(e+i)/2,(n+s)/2],this.scale=this.#i,this.#n(!0)}zoom(e,n=this.
centre){let i=this.#i/4,s=Math.max(i,Math.min(Math.max(4e3,i*8),this.scale*e)),r=this.scale/s;this.centre=[n[0]+(this.centre[0]-n[0])*r,n[1]+(this.centre[1]-n[1])*
r],this.scale=s,this.#n(!1)}bring(e,n){this.centre=[this.centre[0]+e[0]-n[0],this.centre[1]+e[1]-n[1]],this.#n(!1)}pointOf({clientX:e,clientY:n},i=this.svg.getBoundingClientRect()){
let[s,r,o,c]=this.frame;return[s+(e-i.left)/i.width*(o-s),c-(n-i.top)/i.height*(c-r)]}get#i(){let[e,n]=this.#e.map(c=>Math.max(c-2*this.margin,28)),[i,s,r,o]=this.#t;
return Math.min(e/(r-i),n/(o-s))}#s(){let{width:e,height:n}=this.svg.getBoundingClientRect();!e||!n||(this.#e=[e,n],this.#o?this.fit():this.#n(!1))}#n(e){if(this.#o=
e,!this.ready)return;let[n,i,s,r]=this.frame;this.svg.setAttribute("viewBox",`${n} ${-r} ${s-n} ${r-i}`),this.moved()}};var A="http://www.w3.org/2000/svg",w=new WeakMap;function y(t,e){let n=[...t.childNodes],i=e.map((o,c)=>{if(o===null)return n[c];let a=typeof o=="string"?void 0:
o[1]["data-key"],m=a?n.find(b=>S(b)===a):S(n[c])?void 0:n[c];return typeof o=="string"?X(m,o):B(m,o,t)}),s=new Set(i);for(let o of n)s.has(o)||o.remove();let r=t.
firstChild;for(let o of i)o===r?r=r.nextSibling:t.insertBefore(o,r)}function S(t){return t instanceof Element?w.get(t)?.["data-key"]:void 0}function P(t){let e=w.
get(t)??{};L(t)&&(t instanceof HTMLInputElement&&t.type==="checkbox"?t.checked="checked"in e:"value"in e&&t.value!==e.value&&(t.value=e.value))}function L(t){return t instanceof
HTMLInputElement||t instanceof HTMLSelectElement||t instanceof HTMLTextAreaElement}function l(t,e){return t.querySelector(e)}function X(t,e){return t instanceof
Text?(t.data!==e&&(t.data=e),t):new Text(e)}function B(t,[e,n,...i],s){let r=t instanceof Element&&t.localName===e?t:H(e,s),o=w.get(r)??{},c=L(r)&&r.matches("in\
put:focus, textarea:focus")&&r.value!==o.value;for(let a in o)a in n||r.removeAttribute(a);for(let a in n)n[a]!==o[a]&&r.setAttribute(a,n[a]);return w.set(r,n),
y(r,i),c||P(r),r}function H(t,e){return t==="svg"||e.namespaceURI===A?document.createElementNS(A,t):document.createElement(t)}function O(t,e){let n=new Map,i=!1;function s(){let[o,c]=n.values();return{middle:{clientX:(o.clientX+c.clientX)/2,clientY:(o.clientY+c.clientY)/2},apart:Math.hypot(
o.clientX-c.clientX,o.clientY-c.clientY)||1}}function r(o){if(o.pointerType!=="touch")return;o.type==="pointerdown"&&o.isPrimary&&n.clear();let c=o.type==="poin\
termove"&&n.size===2&&s();if(o.type==="pointerup"||o.type==="pointercancel"?n.delete(o.pointerId):(o.type==="pointerdown"||n.has(o.pointerId))&&n.set(o.pointerId,
o),c){let[a,{middle:m,apart:b}]=[t.pointOf(c.middle),s()];t.zoom(b/c.apart,a),t.bring(a,t.pointOf(m))}n.size>1&&!i&&e(),(i||n.size>1)&&o.stopImmediatePropagation(),
i=n.size>(i?0:1)}for(let o of["pointerdown","pointermove","pointerup","pointercancel"])t.svg.addEventListener(o,r,{capture:!0})}var N=3,T=1.4,f=document.body,{frame:R,pixel:K,plain:z,views:v}=JSON.parse(l(f,"#ss-data").textContent),u=matchMedia("screen and (max-width: 760px)"),d=l(f,".ss\
-table"),[x,C]=["shooter","order"].map(t=>l(f,`select[name="${t}"]`)),h=new g(d,()=>$()),k,E=()=>v.find(t=>t.shooter===x.value&&(!t.order||t.order===C.value))??
v[0];function p(){let t=E();for(let e of["legend","ruling"])I(e,t.parts[e]);for(let e of f.querySelectorAll("[data-target]"))e.setAttribute("tabindex","0");h.margin=
u.matches?0:28,h.lookAt(u.matches?t.frame:R,u.matches),$(),M(null)}function I(t,e){for(let n of[z[t],e])y(l(f,`[data-part="${t}"]`),[n])}function $(){let{parts:t,
frame:e}=E(),n=d.viewBox.baseVal.width,i=n<(e[2]-e[0])/1.2&&n<d.clientWidth*K/1.15,s=t[u.matches&&!i?"phone":"picture"];s!==k&&I("picture",s),k=s}function M(t){
let{stars:e,priority:n}=E(),i=t?.getAttribute("data-target")??n;y(l(f,'[data-part="stars"]'),Object.hasOwn(e,i)?[e[i]]:[]),l(f,"[aria-current]")?.removeAttribute(
"aria-current"),t?.setAttribute("aria-current","true"),t?.closest("details")?.setAttribute("open",""),t?.scrollIntoView({block:"nearest"})}function V(t){let e=l(
f,`[data-target="${CSS.escape(t)}"]`);if(e&&!e.hasAttribute("aria-current"))return M(e);v.some(n=>n.shooter===t)&&(x.value=t,p())}function j(t){let e=t.target instanceof
Element&&t.target.closest("[data-target]");e&&!(t instanceof KeyboardEvent&&t.key!=="Enter")&&M(e)}function Y(){d.onpointermove=d.onpointerup=null}function q({clientX:t,
clientY:e,pointerType:n}){let i=n==="touch"?[0,-12,12]:[0],r=i.flatMap(o=>i.map(c=>document.elementFromPoint(t+o,e+c))).map(o=>o?.closest("[data-sort=formation]\
, [data-follows]")).find(Boolean);return r?.getAttribute("data-name")??r?.getAttribute("data-follows")}function F(t){let e=q(t),n=h.pointOf(t),i=!1;d.setPointerCapture(
t.pointerId),d.onpointermove=s=>{i||=Math.hypot(s.clientX-t.clientX,s.clientY-t.clientY)>=N,i&&s.buttons&&s.pointerId===t.pointerId&&h.bring(n,h.pointOf(s))},d.
onpointerup=()=>{Y(),e&&!i&&V(e)}}function G(t){t.preventDefault();let e=Math.max(-120,Math.min(120,t.deltaY*(t.deltaMode?33:1)));h.zoom(Math.exp(-e*(t.ctrlKey?
.006:.002)),h.pointOf(t))}var W={zoom_in:()=>h.zoom(T),zoom_out:()=>h.zoom(1/T),fit:()=>h.fit()};for(let[t,e]of Object.entries(W))l(f,`[data-send="${t}"]`).addEventListener(
"click",e);for(let t of[x,C])t.addEventListener("change",p);for(let t of["click","keydown"])l(f,".ss-side").addEventListener(t,j);u.addEventListener("change",p);
O(h,Y);d.addEventListener("pointerdown",F);d.addEventListener("wheel",G,{passive:!1});addEventListener("pageshow",p);for(let t in z)l(f,`[data-part="${t}"]`).replaceChildren();
l(f,".ss-still").classList.remove("ss-still");p();})();
